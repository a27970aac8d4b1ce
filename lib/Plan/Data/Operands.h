// Finds the variables that a launcher must read from the device, because the host's copy may be
// stale. In
//
//   #pragma acc data copy(n)
//   {
//     #pragma acc serial
//     n = 1000;
//     #pragma acc kernels
//     for (int i = 0; i < n; i++) a[i] = i;
//   }
//
// the section `a[:n]` has 1000 elements, whatever the host's `n` holds.
#pragma once

#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Whether kernels may see another value of the variable than the host's.
bool mayDifferOnDevice(const RegionPlan &Plan, const ir::Variable *Var);

/// Fills in SectionOperands and ConditionOperands, once the items and the variants are planned.
void planOperands(ir::Module &M, RegionPlan &Plan);

} // namespace gangway
