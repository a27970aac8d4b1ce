// Compiles emitted CUDA text for the emulated device: for the CPU, against gangway/emulator/shim.h,
// with a check before each access to memory. See docs/emulator.md.
#pragma once

#include "llvm/Support/Error.h"
#include <string>

namespace gangway {

struct EmulatorJob {
  std::string Clang;         ///< The path of clang++.
  std::string IncludeFolder; ///< The folder that holds gangway/kernel.cuh.
  std::string Source;        ///< The .cu file.
  std::string Output;        ///< Position-independent LLVM bitcode, for the host's target.
};

/// Compiles Job.Source with GANGWAY_EMULATED defined. The result is already optimised, holds no
/// debug information, and needs libgangway_emulator.a. Clang prints its own diagnostics.
llvm::Error compileForEmulator(const EmulatorJob &Job);

} // namespace gangway
