// Carries out a plan on the IR. Each kernel and parallel routine goes through three passes:
//
//   Partition   shares out loops, and gives private and reduction variables their own copies;
//   SingleMode  makes the code between those loops happen once for each gang or worker;
//   Storage     finds memory for what a team shares, and for arrays too big for a thread.
#pragma once

#include "Plan/Plan.h"

namespace gangway {

/// Adds Plan's kernels to M's functions, rewrites its routines, and fills in each kernel's
/// Interface. Regions are left with empty bodies.
void buildKernels(ir::Module &M, ModulePlan &Plan);

} // namespace gangway
