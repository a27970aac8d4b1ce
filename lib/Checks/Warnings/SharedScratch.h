// The standard shares arrays and records among a loop's iterations, so in
//
//   double t[2];
//   #pragma acc parallel loop
//   for (int i = 0; i < n; i++) { t[0] = a[i]; t[1] = b[i]; c[i] = t[0] * t[1]; }
//
// they race for `t`. A GPU often hides that by keeping the values in registers, until it does not.
#pragma once

#include "Checks/Warnings/SharedAccesses.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Warns where every iteration of a loop that is stated to be parallel stores a value of its own in
/// one shared place, and reads it. It adds those loops to Reported.
void warnOfSharedScratch(UseAnalysis &Use, const RegionPlan &Plan, LoopSet &Reported,
                         Diagnostics &Diags);

} // namespace gangway
