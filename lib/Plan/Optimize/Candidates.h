// Speeds up each kernel by what holds of most launches but not of all: that its arrays do not
// overlap, that they are aligned, and that its loops are long enough for tiles. The launcher tests
// these, and otherwise launches a plain copy of the kernel.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Plan's data must be planned. Kernel names are made unique among Names.
void tuneKernels(const LoopContext &Context, const HostValues &Host, llvm::StringSet<> &Names,
                 RegionPlan &Plan);

} // namespace gangway
