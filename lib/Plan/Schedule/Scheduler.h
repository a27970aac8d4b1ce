// Gives each loop its levels of parallelism.
//
//   for (i = 0; i < n; i++) {                          gang, worker
//     double sum = 0;
//     for (j = 0; j < n; j++) sum += a[i][j] * x[j];   vector, since `j` walks along memory
//     y[i] = sum;
//   }
//
// Levels that a directive states are kept. The others are derived: tightly nested loops are
// collapsed over the whole grid, and the lanes go to the loop whose neighbouring iterations touch
// neighbouring memory, be it an outer or an inner one.
#pragma once

#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Schedules the loops in Code, a part of the classifier's scope. Reports levels that are nested
/// wrongly, and nests that cannot be collapsed or tiled as their directives ask.
Schedule scheduleLoops(LoopClassifier &Loops, const ir::Stmt &Code, const ScheduleRequest &Request);

/// Reports loops and calls in Code whose levels are not inside those of the loops around them.
void checkLevels(const LoopContext &Context, ir::Level Outermost);

} // namespace gangway
