// `copyout` and `create` give data a place on the device, but not the host's values. So this adds
// to whatever the memory held:
//
//   #pragma acc parallel loop copyout(y[0:n])
//   for (int i = 0; i < n; i++) y[i] += x[i];
//
// The front end says which data has no value when a region starts; see ir::UninitializedData.
#pragma once

#include "IR/Diagnostics.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Warns where the region reads such data, and none of its own writes can have come first.
void warnOfUninitializedReads(ir::Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                              const RegionPlan &Plan, Diagnostics &Diags);

} // namespace gangway
