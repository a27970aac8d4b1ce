// Gives a launch other schedules, for when its outer loops are too short to fill a GPU. With 100
// rows of a million elements each,
//
//   for (j = 0; j < rows; j++)
//     for (i = 0; i < columns; i++) sum[j] += a[i * rows + j];
//
// is faster if gangs share the inner loop (SplitReduction.h), or at least if the lanes do. The
// launcher chooses by the trip counts that it finds.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Puts each such schedule ahead of the usual one among the variants of its launch. This must come
/// before the data is planned.
void addAlternativeSchedules(LoopClassifier &Loops, HostValues &Host, RegionPlan &Plan);

} // namespace gangway
