// A scalar in no clause of `parallel` or `serial` is firstprivate (OpenACC 3.4, section 2.6.2), so
// in
//
//   #pragma acc parallel loop
//   for (int i = 0; i < n; i++) if (a[i] == key) found = 1;
//   if (found) ...
//
// the gangs set their own copies, and the host reads the value from before the region.
#pragma once

#include "IR/Diagnostics.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

void warnOfLostScalars(UseAnalysis &Use, const RegionPlan &Plan, Diagnostics &Diags);

} // namespace gangway
