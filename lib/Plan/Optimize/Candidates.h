// Chooses how each kernel is optimised. Every optimisation proposes parameters for the nests that
// it suits, and the cost model ranks them. For a matrix product the list is
//
//   1. shared tiles           if the loops are long enough, and `c` overlaps neither `a` nor `b`
//   2. unroll-and-jam, 8 x 4
//   3. unroll-and-jam, 4 x 1
//   4. the plain schedule
//
// The kernel gets the first candidate that has not been found to spill registers. If that has a
// guard, the best one that needs none becomes the next variant of the launch.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Fills in the kernels of Plan's variants, and adds variants. Plan's data must be planned.
void chooseCandidates(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan);

/// The best candidate for a routine, which has no launcher to test a guard.
Candidate chooseCandidate(const LoopContext &Context, const Schedule &Loops);

} // namespace gangway
