// Relates two accesses of one loop, for the dependence test. The oracle says whether their blocks
// of memory may overlap at all. This adds what the symbolic addresses show:
//
//   a[i], a[i + 1]         lie in one block, so their offsets decide
//   u[j][i], u[j + 1][i]   lie in rows that are one block only if `j` and `j + 1` are equal, if the
//                          rows are restrict pointers or vectors
//   a[i], b[i]             are apart if the launcher finds that `a` and `b` are
#pragma once

#include "Analysis/Memory/Accesses.h"

namespace gangway {

struct AccessRelation {
  AliasAnswer Blocks;
  /// If the blocks overlap, they start at the same address, so that offsets can be compared.
  bool StartAlike = false;
  /// They are then one block only if this many of the last of their Hops are equal.
  size_t ComparedHops = 0;
  /// If there is one, the accesses do not meet unless this value is zero.
  std::optional<Polynomial> ApartUnlessZero;
};

/// The access in the terms of the oracle.
References referencesOf(const Access &One, const AccessList &List, const AliasOracle &Aliases);

/// One of the two is a write. The answer holds for different iterations of the list's focus.
AccessRelation relateAccesses(const Access &One, const Access &Other, const AccessList &List,
                              const AliasOracle &Aliases);

/// Whether Write may change what Load reads, although the dependence test would find that different
/// iterations do not meet.
bool mayOverwrite(const Access &Write, const Access &Load, const AliasOracle &Aliases);

} // namespace gangway
