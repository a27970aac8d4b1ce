// Chooses the form of a kernel's blocks, and the loops that size its grid.
//
//   #pragma acc parallel loop gang worker
//   for (j = 0; j < rows; j++)
//     #pragma acc loop vector
//     for (i = 0; i < columns; i++) ...
//
// gets blocks of 128 threads in rows, a worker for each of `rows` trips, and about `columns` trips
// for the launcher to fit the number of lanes to.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Host learns a typical value for each counter, with which it can estimate the inner bounds.
LaunchPlan planLaunch(const KernelPlan &Kernel, const ir::Region &Region, bool IsWholeRegion,
                      HostValues &Host, ir::Module &M);

/// The product of the trip counts in Loop's nest as the host estimates it, or null if it cannot.
const ir::Expr *estimateTrips(const LoopPlan &Loop, const HostValues &Host, ir::Module &M);

} // namespace gangway
