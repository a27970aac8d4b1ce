// The memory that a group has touched since its last barrier, from which it follows where the next
// one is needed. After its lanes have stored to `a[i]`, a group must wait before any thread loads
// `q[j]`, unless the oracle knows `a` and `q` to lie apart.
#pragma once

#include "Analysis/Memory/Oracle.h"
#include "Transform/Groups/ThreadGroup.h"

namespace gangway {

class Accesses {
public:
  enum class By { Leader, Anyone };

  Accesses() = default;
  /// Those of Touched that other threads of the group can see.
  Accesses(const AliasOracle &Oracle, const GroupCode &Code, const Footprint &Touched, By Who);

  void add(const Accesses &More);
  /// Whether Later must wait until every thread has finished these.
  bool conflictsWith(const Accesses &Later) const;
  /// Those that may touch the storage of the gang's or the worker's own variables.
  Accesses ofGroupStorage() const;

private:
  struct Access {
    Reference What;
    bool IsWrite = false;
    By Who = By::Anyone;
    bool MayBeGroupStorage = false;
  };

  const AliasOracle *Aliases = nullptr;
  llvm::SmallVector<Access, 8> List;
};

} // namespace gangway
