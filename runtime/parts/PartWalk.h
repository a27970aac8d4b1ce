// Finds the parts that a region reaches, by following the host's pointers from its variables. For
//
//   for (int i = 0; i < n; i++)
//     for (int j = 0; j < length[i]; j++) rows[i][j] = 0;
//
// it goes through `rows[0:n]`, and asks the launcher for the bounds of each row that is absent.
//
// A program that maps its parts by hand is left alone. So is a pointer whose device copy has a
// value of its own.
#pragma once

#include "parts/KernelView.h"

namespace gangway::runtime {

/// Data that the region needs a copy of.
struct AbsentPart {
  const gangway_part *Part;
  Address Pointer; ///< Through which kernels reach it.
  Range Host;
  bool IsLoose; ///< As GANGWAY_LOOSE.

  /// Kernels go through Pointer, but its bounds are not known.
  bool isOnlyPointer() const { return Host.empty(); }
};

/// Also adds to S the links that the region needs. All are its items, and Serial is its number.
std::vector<AbsentPart> walkParts(Context &C, Scope &S, const gangway_reach &Reach,
                                  KernelView &View, std::span<const gangway_item> All,
                                  std::uint64_t Serial);

} // namespace gangway::runtime
