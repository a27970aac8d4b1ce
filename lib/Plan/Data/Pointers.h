// What the launcher can know of the memory that a region reaches through its pointers.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Whether an object of type Ty has both an array and a pointer to such elements, as a container
/// with a small buffer of its own does.
bool mayPointIntoItself(const ir::Type &Ty);

/// The offsets of the data pointers in an object of type Ty, but for those in unions and long
/// arrays.
std::vector<uint64_t> pointersIn(const ir::Type &Ty);

/// The section that the region touches through the pointer Var, in the host's terms; its Length is
/// null if there is none to be inferred.
Reach sectionOf(const LoopContext &Context, const HostValues &Host, const ir::Variable &Var);

/// Adds to Plan's Reaches what Kernel's overlap test compares, and fills Kernel's Exclusive.
void planOverlapTest(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
                     KernelPlan &Kernel);

/// Where a store through one pointer holds up a load through another, adds to Kernel's Wants that
/// no array which it writes overlaps another, and fills its Exclusive.
void wantArraysApart(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan,
                     KernelPlan &Kernel);

} // namespace gangway
