// Plans the deep copy of a region. With `std::vector<double> x, y` in no clause,
//
//   for (size_t i = 0; i < x.size(); i++) y[i] += x[i];
//
// gets the elements of `x` copied in, and those of `y` copied both ways, unless they are present.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Fills Plan's Parts. All describes the region, whose data must have been planned.
void planParts(const LoopContext &Context, const Uses &All, RegionPlan &Plan);

/// What -Minfo says of the parts that no clause names.
std::vector<Remark> describeParts(const RegionPlan &Plan);

} // namespace gangway
