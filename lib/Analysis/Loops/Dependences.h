// Decides whether the iterations of a loop may run in any order, or at once.
#pragma once

#include "Analysis/Loops/LoopShape.h"
#include "Analysis/Memory/Oracle.h"

namespace gangway {

/// The launcher tests each pair of arrays in turn, so more would cost more than a launch does.
constexpr size_t MostOverlapTests = 4096;

struct DependenceQuery {
  const ir::Stmt *Scope = nullptr; ///< The body of the region or function that holds Loop.
  const ir::Stmt *Loop = nullptr;
  const LoopShape *Shape = nullptr;
  /// Lvalues that every iteration has its own copy of: privates and reductions. Variables declared
  /// in the body, and those that inner loops make private, need not be listed.
  std::vector<const ir::Expr *> Privatized;
  const AliasOracle *Aliases = nullptr; ///< Of Scope.
  GlobalAliases SharedGlobals;
};

struct Dependences {
  /// If not empty, the loop must run in order. Names the two accesses that conflict.
  std::string Obstacle;
  std::string Remedy; ///< What would free the loop, if anything is known to.
  /// Otherwise the loop is parallel provided that, in each pair, the memory reached through the
  /// one variable (or the array that it is) does not overlap the other's. Both are from outside
  /// Scope and are not assigned in it.
  std::vector<std::pair<const ir::Variable *, const ir::Variable *>> MustNotOverlap;
  /// Each expression is a bool that must hold too, such as `m <= n` where `a[j * n + i]` was read
  /// as two dimensions with `i < m`. It uses only scalars from outside Scope, not assigned in it.
  std::vector<const ir::Expr *> Assumptions;
};

Dependences analyzeDependences(ir::Module &M, UseAnalysis &Use, const DependenceQuery &Query);

} // namespace gangway
