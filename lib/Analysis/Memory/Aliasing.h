// Whether two accesses may touch the same memory, going by their types and by how they reach it.
#pragma once

#include "Analysis/Loops/Dependences.h"
#include "Analysis/Memory/Accesses.h"

namespace gangway {

enum class Aliasing {
  Never,
  SameBlock, ///< Their Bases are one block or lie apart, so their offsets decide.
  SameRows,  ///< They meet only if their Hops are equal too, as `a[i][j]` under -Msafeptr.
  Testable,  ///< Not unless their Roots overlap, which the host can test.
  Unknown,
};

Aliasing aliasing(const Access &One, const Access &Other, const AccessList &List,
                  const DependenceQuery &Query);

/// Whether Write may change what Load reads. The two have the same Root.
bool mayOverwrite(const Access &Write, const Access &Load);

} // namespace gangway
