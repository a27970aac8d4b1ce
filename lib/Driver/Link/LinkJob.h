// Links a program or shared library, and its device code if that crosses files.
//
// Only the host linker knows which members of which archives belong to the program. So it runs
// first; the link records in its output say whether a device link is needed; and if one is, it runs
// again with the linked image.
#pragma once

#include "Driver/Build.h"
#include "clang/Driver/Compilation.h"

namespace gangway {

/// CudaFiles are inputs in which nvcc may have defined device functions.
/// Returns false after printing errors. The caller then removes the output.
bool linkProgram(Build &Session, const clang::driver::Compilation &Jobs,
                 const clang::driver::Command &Link, llvm::ArrayRef<std::string> CudaFiles);

/// Runs a job as Clang planned it. Returns false after printing errors.
bool runJob(Build &Session, const clang::driver::Compilation &Jobs, clang::driver::Command Job);

} // namespace gangway
