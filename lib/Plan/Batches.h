// Lets a thread run several iterations of a loop side by side, as a batch.
//
// One load at a time leaves memory idle, so `y[i] = 2 * x[i]` is faster if each thread loads four
// elements before it stores any. In a nest, a batch of neighbouring rows also shares what they
// both load, and the divisions that find their counters. Since the iterations are independent,
// none of this needs to know whether pointers alias.
#pragma once

#include "Plan/LoopFacts.h"

namespace gangway {

/// Sets the Batch and Width of the members of each nest in Loops that gains from it.
void planBatches(const LoopContext &Context, Schedule &Loops);

} // namespace gangway
