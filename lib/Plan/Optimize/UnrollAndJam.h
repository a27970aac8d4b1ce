// Unroll-and-jam lets a thread run several iterations of a nest side by side:
//
//   y[i] = 2 * x[i];   becomes   v0 = 2 * x[i0]; v1 = 2 * x[i1]; y[i0] = v0; y[i1] = v1;
//
// One load at a time leaves memory idle, so it pays to have several in flight. In a nest, the
// copies also share what neighbouring rows both load, and the arithmetic that finds their counters.
// The iterations are independent, so none of this needs to know whether pointers alias.
#pragma once

#include "Plan/Optimize/NestProfile.h"

namespace gangway {

/// Whether copies of Loop's body can be run side by side, and are small enough for that. Base says
/// which of its reductions are left.
bool canJam(const LoopContext &Context, const LoopPlan &Loop, const Candidate &Base);

/// The ways to unroll and jam the nest that suit its accesses. It must pass canJam.
std::vector<NestParameters> proposeUnrollAndJam(NestProfile &Nest);

} // namespace gangway
