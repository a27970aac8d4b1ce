// What the launcher can know of the memory that a region reaches through its pointers.
#pragma once

#include "Plan/HostValues.h"
#include "Plan/LoopFacts.h"
#include "Plan/Plan.h"

namespace gangway {

bool holdsPointers(const ir::Type &Ty);

/// The offsets of the data pointers in an object of type Ty, but for those in unions and long
/// arrays.
std::vector<uint64_t> pointersIn(const ir::Type &Ty);

/// The section that the region touches through the pointer Var, in the host's terms; its Length is
/// null if there is none to be inferred.
Reach sectionOf(const LoopContext &Context, const HostValues &Host, const ir::Variable &Var);

/// Adds to Plan's Reaches what Kernel's overlap test compares, and fills Kernel's Exclusive.
void planOverlapTest(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
                     KernelPlan &Kernel);

} // namespace gangway
