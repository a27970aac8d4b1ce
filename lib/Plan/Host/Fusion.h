// Writes one region that does the work of several that follow one another:
//
//   #pragma acc parallel loop                     #pragma acc parallel loop
//   for (i ...) t[i] = a[i] * 2;                  for (i ...) {
//   #pragma acc parallel loop                       double t_held = a[i] * 2;
//   for (i ...) b[i] = t[i] + 1;                    b[i] = t_held + 1;
//                                                   if (keeps_t) t[i] = t_held;
//                                                 }
//
// If the regions are the body of a host loop, and each thread depends only on itself, that loop
// moves into the kernel too. The regions keep their own kernels. The runtime puts the fused one in
// their place where it meets them in order with the expected values; see gangway/abi.h.
#pragma once

#include "IR/HostCode.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Plans a fusion's Source, whose loops are only right under these conditions. False if it cannot.
using FusedPlanner = llvm::function_ref<bool(FusionPlan &, const LaunchConditions &)>;

/// Adds Plan's Fusions. Its regions must have been planned.
void planFusions(ir::Module &M, const ir::HostCode &Code, FusedPlanner PlanFused, ModulePlan &Plan);

} // namespace gangway
