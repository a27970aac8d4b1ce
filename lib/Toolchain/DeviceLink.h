// Links device code that crosses files with nvJitLink, whose link-time optimisation inlines
// routines into their callers.
#pragma once

#include "Toolchain/GpuCompile.h"
#include "Toolchain/LinkRecord.h"

namespace gangway {

/// Records are for the GPU and define all that they import. The result serves every architecture
/// that any of them was compiled for and all of them can run on. Where their options differ, the
/// more exact arithmetic and the lower limit on registers win.
llvm::Expected<GpuCode> linkDeviceCode(const GpuTools &Tools, llvm::ArrayRef<LinkRecord> Records);

} // namespace gangway
