// Plans the steps of a region from the best form of its loops. Loops/Loops.h may find one that
// only holds if arrays lie apart, and the launcher then chooses:
//
//   if (c and a do not overlap)  the kernels of the restructured loops
//   else                         plain kernels of the loops as they were written
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Fills Plan's Steps and Kernels. Facts are those of the context's oracle. Returns the oracle of
/// the restructured loops, if there are any, to which their kernels point.
std::unique_ptr<AliasOracle> planSteps(const LoopContext &Context, const AliasFacts &Facts,
                                       HostValues &Host, RegionPlan &Plan);

/// The same for loops that have their best form, and are only right if Guard holds. The one step is
/// a branch that tests that and all that the schedules assume, and has nothing to do otherwise.
void planGuardedSteps(const LoopContext &Context, LaunchConditions Guard, HostValues &Host,
                      RegionPlan &Plan);

} // namespace gangway
