// Prints the IR as CUDA C++ that includes nothing but the prelude. The same text goes to NVRTC,
// to nvcc and, for the emulated device, to a CPU compiler.
#pragma once

#include "IR/Module.h"

namespace gangway {

/// Whether `#line` directives tie the text to the user's lines, for debuggers and profilers.
enum class LineMarks { Omit, Print };

/// Prints M.Functions with the records and globals that they use, then the table through which
/// the runtime finds kernels and slots. Kernel and slot names are printed as they are.
std::string emitCuda(const ir::Module &M, LineMarks Marks);

/// The identifier of the device function that other files know by the host symbol Symbol.
std::string deviceSymbol(llvm::StringRef Symbol);

} // namespace gangway
