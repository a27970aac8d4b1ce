// The launchers of fused kernels, and the tables by which the runtime finds them. Such a launcher
// gets the variables that the regions have passed, tests that they are equal where the compiler
// expected them to be, and goes on as any other does:
//
//   if (gangway_passed_on[0].bits != gangway_passed_on[3].bits) return 0;
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Transform/KernelInterface.h"

namespace gangway {

/// These must precede the launchers of the regions.
void printFusedLaunchers(const ModulePlan &Plan, const KernelInterfaces &Interfaces,
                         llvm::raw_ostream &Out);

/// Whether some fused kernel keeps an array in registers.
bool fusesScratch(const ModulePlan &Plan);

/// LauncherFrame::Offer for a region.
std::string offerOf(const ModulePlan &Plan, const RegionPlan &Region);

} // namespace gangway
