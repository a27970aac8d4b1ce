// A region captures the globals that it names, and the functions that it calls reach theirs through
// slots. So in
//
//   double at(int i) { return a[i]; }
//   ... for (int i = 1; i < n; i++) a[i] = at(i - 1);
//
// two variables of the IR are aliases of one array.
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Those that the region, which All describes, writes to under either name.
GlobalAliases findGlobalAliases(const ir::Module &M, const ir::Region &Region, const Uses &All);

/// Warns where the plan gives the region a copy of its own, which the functions do not see.
void warnOfPrivateGlobals(const LoopContext &Context, const RegionPlan &Plan);

} // namespace gangway
