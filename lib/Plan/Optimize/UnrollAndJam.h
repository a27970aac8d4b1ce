// Lets a thread run several iterations of a loop side by side, as a batch.
//
// One load at a time leaves memory idle, so `y[i] = 2 * x[i]` is faster if each thread loads four
// elements before it stores any, and with one instruction if they are neighbours. In a nest, a
// batch of neighbouring rows also shares what they both load, and the arithmetic that finds their
// counters. Since the iterations are independent, none of this needs to know whether pointers
// alias.
#pragma once

#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Sets the Batch and Width of the members of each nest in Loops that gains from it.
void planUnrollAndJam(const LoopContext &Context, Schedule &Loops);
void dropUnrollAndJam(LoopPlan &Loop);

/// About how many instructions Body takes, given that its subscripts share their arithmetic.
unsigned weightOf(const ir::Stmt &Body);
/// A body of this weight can have many copies without running short of registers.
constexpr unsigned LightBody = 64;
/// Whether copies of Loop's body can be run side by side, and are small enough for that.
bool canJam(const LoopContext &Context, const LoopPlan &Loop);
/// The shape of Inner, if it runs the same trips in every iteration of Loop.
std::optional<LoopShape> uniformShape(const LoopContext &Context, const LoopPlan &Loop,
                                      const ir::Stmt &Inner);

} // namespace gangway
