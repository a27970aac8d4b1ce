// Finds the loop whose iterations should lie along a warp's lanes: the one for which a warp's
// accesses take the fewest memory transactions. In `y[i] += a[i * n + j] * x[j]` that is `j`.
#pragma once

#include "Plan/Schedule/LoopFacts.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace gangway {

/// An inner loop with fewer iterations than this is better left to one thread.
constexpr uint64_t FewestLaneTrips = 8;

/// The best member of Plan's nest.
unsigned fastestOf(const LoopContext &Context, const LoopPlan &Plan);

/// The lvalues in Loop that are other ones in its next iteration.
llvm::SmallPtrSet<const ir::Expr *, 8> movingIn(const LoopContext &Context, const ir::Stmt &Loop,
                                                const LoopShape &Shape);

/// Whether the loop in Plan's nest combines what a row shares with what a column shares. However
/// those lie in memory, tiles then serve the nest's lanes far better than that loop would.
bool isProduct(const LoopContext &Context, const LoopPlan &Plan);

/// How many parallel loops down in Body the loop that best takes the lanes is; 0 if Outer, which
/// encloses Body, should keep them.
unsigned laneDepth(LoopClassifier &Loops, const ScheduleRequest &Request, const NestedLoop &Outer,
                   const ir::Stmt &Body);

} // namespace gangway
