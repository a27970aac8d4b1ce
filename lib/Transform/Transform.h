// Carries out a plan on the IR, and never changes the plan. It turns
//
//   #pragma acc parallel loop
//   for (int i = 0; i < n; i++) a[i] = 0;
//
// into a function whose loop starts at the thread's number and steps by the size of the grid;
// `--dump=kernels` shows it. Each kernel and parallel routine goes through three passes:
//
//   Partition   shares out loops as a candidate says, and gives private and reduction variables
//   their
//               own copies;
//   SingleMode  makes the code between those loops happen once for each gang or worker;
//   Storage     finds memory for what a group shares, and for arrays too big for a thread.
#pragma once

#include "Transform/KernelInterface.h"

namespace gangway {

/// Adds Plan's kernels to M's functions and rewrites its routines. Regions are left with empty
/// bodies.
KernelInterfaces buildKernels(ir::Module &M, const ModulePlan &Plan);

} // namespace gangway
