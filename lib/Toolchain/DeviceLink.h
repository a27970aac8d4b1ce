// Links device code that crosses files with nvJitLink, whose link-time optimisation inlines
// routines into their callers.
#pragma once

#include "Toolchain/GpuCompile.h"
#include "Toolchain/LinkRecord.h"

namespace gangway {

/// Records are for the GPU. What they import and do not define must be in CudaFiles, which are
/// objects and archives from `nvcc -rdc=true`; the result then has no PTX.
///
/// It serves every architecture that any record was compiled for and all of them can run on. Where
/// their options differ, the more exact arithmetic and the lower limit on registers win.
llvm::Expected<GpuCode> linkDeviceCode(const GpuTools &Tools, llvm::ArrayRef<LinkRecord> Records,
                                       llvm::ArrayRef<std::string> CudaFiles);

} // namespace gangway
