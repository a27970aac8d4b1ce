// Finds the loop whose iterations should lie along a warp's lanes: the one for which a warp's
// accesses take the fewest memory transactions. In `y[i] += a[i * n + j] * x[j]` that is `j`.
#pragma once

#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// The member of Plan's nest that best takes the lanes.
unsigned fastestOf(const LoopContext &Context, const LoopPlan &Plan);

/// How many parallel loops down in Body the loop that best takes the lanes is; 0 if Outer, which
/// encloses Body, should keep them.
unsigned laneDepth(LoopClassifier &Loops, const ScheduleRequest &Request, const NestedLoop &Outer,
                   const ir::Stmt &Body);

} // namespace gangway
