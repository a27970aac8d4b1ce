// Counts how a body uses each variable. In `T t = x; y = t * t;`, the variable `t` has one
// declaration and two mentions, both of them loads.
#pragma once

#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway::normalizing {

/// Counts of places in the code.
struct Usage {
  unsigned Declarations = 0;
  unsigned Mentions = 0;
  unsigned Loads = 0;        ///< Of the whole variable.
  unsigned Stores = 0;       ///< Plain assignments to it or to a part of it.
  unsigned Dereferences = 0; ///< `*p`
  unsigned TargetLoads = 0;  ///< Loads of `*p`.

  bool AddressTaken = false;
  bool Pinned = false; ///< A clause, an atomic or a volatile access names it.

  /// Whether all that happens to the variable is in plain sight.
  bool isPlain() const { return Declarations == 1 && !AddressTaken && !Pinned; }
};

class Census {
public:
  explicit Census(const ir::Stmt &Body);

  Usage of(const ir::Variable *Var) const { return Usages.lookup(Var); }

private:
  void count(const ir::Expr &Node);
  llvm::DenseMap<const ir::Variable *, Usage> Usages;
};

/// Visits every node of the expressions in a statement's own loop clauses.
void forEachClauseExpr(const ir::Stmt &Node, llvm::function_ref<void(const ir::Expr &)> Visit);

/// The number of expression nodes in Code.
template <typename Node> unsigned sizeOf(const Node &Code) {
  unsigned Count = 0;
  ir::forEachExpr(Code, [&](const ir::Expr &) { ++Count; });
  return Count;
}

bool isPlainAssignment(const ir::Expr &Node);
/// Whether Node is an assignment that does nothing but give a value to a part of a variable.
bool isSimpleStore(const ir::Expr &Node);

} // namespace gangway::normalizing
