// Chooses the GPU architectures to compile for.
#pragma once

#include "Toolchain/GpuOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace gangway {

struct Architectures {
  std::set<unsigned> Cubins;
  unsigned Ptx = 0; ///< No newer than any cubin. The driver compiles it for other GPUs.
};

/// Supported is what the toolkit compiles for, in rising order. With an empty request the cubins
/// are for this machine's GPUs, or else for A100 and H100, and the PTX suits every supported GPU.
llvm::Expected<Architectures>
chooseArchitectures(const ArchitectureRequest &Request, llvm::ArrayRef<unsigned> Supported,
                    llvm::function_ref<void(const llvm::Twine &)> Warn);

} // namespace gangway
