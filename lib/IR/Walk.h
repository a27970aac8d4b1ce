// Traversing, comparing, copying and rewriting the IR.
#pragma once

#include "IR/Module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace gangway::ir {

/// The statements directly in Parent: Init, Children, Body and Else, in that order.
llvm::SmallVector<Stmt *, 4> childrenOf(const Stmt &Parent);
/// The expressions directly in Node: Count, Value and Step. Not those of its loop clauses.
llvm::SmallVector<const Expr *, 2> expressionsOf(const Stmt &Node);

/// These visit Root and all that is in it, parents first.
void forEachStmt(const Stmt &Root, llvm::function_ref<void(const Stmt &)> Visit);
void forEachExpr(const Expr &Root, llvm::function_ref<void(const Expr &)> Visit);
void forEachExpr(const Stmt &Root, llvm::function_ref<void(const Expr &)> Visit);
bool anyStmt(const Stmt &Root, llvm::function_ref<bool(const Stmt &)> Test);
bool anyExpr(const Expr &Root, llvm::function_ref<bool(const Expr &)> Test);
bool anyExpr(const Stmt &Root, llvm::function_ref<bool(const Expr &)> Test);
/// How many times Code, an expression or a statement, names Var.
template <typename Node> unsigned countMentions(const Node &Code, const Variable *Var) {
  unsigned Count = 0;
  forEachExpr(Code, [&](const Expr &Part) { Count += Part.Var == Var; });
  return Count;
}

/// Whether the trees are the same but for locations. `p[0]` is the same as `*p`.
bool equal(const Expr &Left, const Expr &Right);
std::optional<int64_t> constantValue(const Expr &Node);
/// The variable that Node loads, if it does just that.
const Variable *loadedVariable(const Expr &Node);
/// The variable that the lvalue is or is a part of: `s` for `s.a[i]`, but null for `p[i]`.
const Variable *containingVariable(const Expr &Object);
bool isBitField(const Expr &Object);
/// The standard container whose own members the lvalue is among: `v` for `v._M_impl._M_start`.
const Expr *containerAround(const Expr &Object);
inline bool isInHeader(const Expr &Object) { return containerAround(Object) != nullptr; }
/// Whether evaluating Root may do more than give a value. Every call of a Function may.
bool hasEffects(const Expr &Root);
/// Where Clauses keeps each expression that it has.
llvm::SmallVector<const Expr **> expressionSlots(LoopClauses &Clauses);

/// Returns what should stand for a node, or null to keep the node and look into its operands.
using Replacer = llvm::function_ref<const Expr *(const Expr &)>;
const Expr *rewrite(Module &M, const Expr &Root, Replacer Replace);
/// Rewrites, in place, every expression in Root, those of its loop clauses too.
void rewrite(Module &M, Stmt &Root, Replacer Replace);

/// Makes Code name New wherever it names or declares Old.
void renameVariable(Module &M, Stmt &Code, const Variable &Old, const Variable &New);
/// Gives each declaration inside Code a variable of its own, as a copy of some code needs.
void renameLocals(Module &M, Stmt &Code);

/// A deep copy of the statements; expressions, variables and clauses are shared.
Stmt *clone(Module &M, const Stmt &Root);

} // namespace gangway::ir
