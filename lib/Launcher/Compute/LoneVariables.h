// The test by which a launcher finds out whether its region's variables have other names, and hands
// over to the launcher of the cautious plan if so (Plan/Data/Captures.h). For a global `scale`
// beside a pointer `a`, it is about
//
//   const gangway_way gangway_ways_0[] = {{a, &gangway_items[1], GANGWAY_WAY_POINTER}};
//   if (gangway_has_other_name(&gangway_here, &scale, 8, gangway_ways_0, 1, 0))
//     return gangway_main_12_cautious(gangway_in);
#pragma once

#include "Launcher/HostExpr.h"
#include "Plan/Model/ModulePlan.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// The site and the items must have been declared. Cautious names the other launcher.
void printLoneTest(const RegionPlan &Plan, const HostScope &Scope, llvm::StringRef Cautious,
                   llvm::raw_ostream &Out);

} // namespace gangway
