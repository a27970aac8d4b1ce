// The memory that a team has touched since its last barrier, from which it follows where the next
// one is needed.
#pragma once

#include "Transform/Groups/ThreadGroup.h"

namespace gangway {

class Accesses {
public:
  enum class By { Leader, Anyone };

  /// What alias questions are answered from.
  struct Facts {
    const ir::Module &M;
    const GroupCode &Code;
    VariableSet Parameters; ///< Those that are never assigned to.
  };

  Accesses() = default;
  Accesses(const Facts &Known, const Uses &Touched, By Who);

  void add(const Accesses &More);
  /// Whether Later must wait until every thread has finished these.
  bool conflictsWith(const Accesses &Later) const;
  /// Those that may touch the storage of the gang's or the worker's own variables.
  Accesses ofGroupStorage() const;

private:
  struct Access {
    const ir::Variable *Root = nullptr; ///< Null if it may be anywhere.
    bool Through = false;               ///< The memory that Root points to, rather than Root.
    bool IsOutside = false;             ///< Surely not in a variable of this function.
    bool IsExclusive = false;           ///< Through a restrict parameter.
    bool IsWrite = false;
    By Who = By::Anyone;

    bool operator==(const Access &) const = default;
    bool mayAlias(const Access &Other) const;
  };

  llvm::SmallVector<Access, 8> List;
};

} // namespace gangway
