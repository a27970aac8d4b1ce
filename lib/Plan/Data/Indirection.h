// What a region reaches other than by name, and what follows for its implicit data. In
//
//   double a[n], scale;
//   auto apply = [&](int i) { a[i] *= scale; };
//
// a region that calls `apply` captures only the lambda, but needs `a` and `scale` too.
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Adds items for what the references in Plan's variables lead to, and tells the runtime what to
/// look out for in each implicit item: other names for it, or only a part of it being present.
/// All describes the region, whose data must have been planned.
void planIndirection(const LoopContext &Context, const Uses &All, RegionPlan &Plan);

} // namespace gangway
