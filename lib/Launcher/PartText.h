// Prints the tables from which the runtime makes deep copies. A region that sets `s.p[i]` for each
// `i < s.n` gets
//
//   static const gangway_part gangway_parts[] = {
//       {"s", GANGWAY_PART_ARRAY, GANGWAY_PART_SINGLE, 0, 16, 0, 1, 0},
//       {"s.p", GANGWAY_PART_POINTER, GANGWAY_PART_WRITTEN | GANGWAY_PART_BOUNDED, 8, 8, 0, 0, 0}};
//
// and a function that works out `[0:s.n]`, which the runtime calls only if the data is absent.
#pragma once

#include "Launcher/Launchers.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// For an item of a clause that involves containers: prints what item Number needs, and puts the
/// container's elements in Text in place of its header.
void printContainers(const ir::DataItem &Item, size_t Number, ItemText &Text,
                     llvm::raw_ostream &Out);

/// Prints the `bounds` of a gangway_reach as a function of that Name, if any part has bounds.
void printPartBounds(const ir::Module &M, const RegionPlan &Region, llvm::StringRef Name,
                     llvm::raw_ostream &Out);
/// Prints the declaration of `gangway_reached`, a gangway_reach. The region must have parts.
void printReach(const ir::Module &M, const RegionPlan &Region, llvm::StringRef BoundsName,
                llvm::raw_ostream &Out);

} // namespace gangway
