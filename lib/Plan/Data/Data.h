// Decides how each variable reaches a region's kernels, and adds the data actions that no clause
// states (OpenACC 3.4, section 2.6.2, and the inferences that programs written for nvc rely on).
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Fills Plan's Variables, Items, Privates and KeptOnHost. Its Kernels must be planned.
/// Reports variables that default(none) forbids, and sections that the host cannot size.
void planData(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan);

} // namespace gangway
