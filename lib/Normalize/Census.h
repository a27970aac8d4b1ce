// How a body uses each variable, and so which code can change the value of an expression.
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
  bool IsParameter = false;
  bool AddressTaken = false;
  bool Pinned = false; ///< A clause, an atomic or a volatile access names it.

  /// Whether all that happens to the variable is in plain sight.
  bool isPlain() const { return Declarations == 1 && !AddressTaken && !Pinned; }
};

class Census {
public:
  explicit Census(const ir::Stmt &Body, llvm::ArrayRef<const ir::Variable *> Parameters = {});

  Usage of(const ir::Variable *Var) const { return Usages.lookup(Var); }
  /// Whether Action itself, its operands aside, may change what Value gives.
  bool changes(const ir::Expr &Action, const ir::Expr &Value) const;
  bool anyChanges(const ir::Stmt &Code, const ir::Expr &Value) const;

private:
  void count(const ir::Expr &Node);
  bool isReachable(const ir::Variable *Var) const;
  bool mayOverlap(const ir::Expr &Stored, const ir::Expr &Loaded) const;

  llvm::DenseMap<const ir::Variable *, Usage> Usages;
};

/// Visits every node of the expressions in a statement's own loop clauses.
void forEachClauseExpr(const ir::Stmt &Node, llvm::function_ref<void(const ir::Expr &)> Visit);

/// How many times Code, an expression or a statement, names Var.
template <typename Node> unsigned countMentions(const Node &Code, const ir::Variable *Var) {
  unsigned Count = 0;
  ir::forEachExpr(Code, [&](const ir::Expr &Part) { Count += Part.Var == Var; });
  return Count;
}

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
