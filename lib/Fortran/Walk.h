// Traversing and comparing the nodes of a Tree.
#pragma once

#include "Fortran/Tree.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace gangway::fortran {

inline bool operator<(Position Left, Position Right) {
  return std::pair(Left.Line, Left.Column) < std::pair(Right.Line, Right.Column);
}

/// The expressions directly in a statement, without null ones. Targets and counters are among them.
llvm::SmallVector<const Expr *> expressionsOf(const Stmt &Node);
/// The blocks directly in a statement.
llvm::SmallVector<const Block *, 2> blocksOf(const Stmt &Node);

/// These visit Root and all that is in it, parents first.
bool anyExpr(const Expr &Root, llvm::function_ref<bool(const Expr &)> Test);
bool anyStmt(const Stmt &Root, llvm::function_ref<bool(const Stmt &)> Test);
bool anyStmt(const Block &Root, llvm::function_ref<bool(const Stmt &)> Test);
bool anyExpr(const Block &Root, llvm::function_ref<bool(const Expr &)> Test);

bool mentions(const Expr &Root, const Symbol &Var);
/// Whether the statement's own expressions do. One that Flang's tree does not give is judged by its
/// text.
bool mentionsItself(const Stmt &Node, const Symbol &Var);
/// Whether Code may give Var, or a part of it, another value under that name.
bool mayAssign(const Block &Code, const Symbol &Var);
/// Whether every statement of Code that names Var is, or lies in, one that Hides it.
bool isOnlyNamedWithin(const Block &Code, const Symbol &Var,
                       llvm::function_ref<bool(const Stmt &)> Hides);

/// Whether Code may change what the pointer Var points to.
bool mayRepoint(const Block &Code, const Symbol &Var);

bool hasAllocatables(const Type &Ty);
/// Whether a new object of the type starts with some components set.
bool hasDefaults(const Type &Ty);

bool equal(const Expr *Left, const Expr *Right);
/// Node without the conversions and parentheses around it.
const Expr &stripped(const Expr &Node);
std::optional<int64_t> constantOf(const Expr *Node);

/// Whether Node is a name, followed by any components, subscripts and parts.
bool isDesignator(const Expr &Node);
/// The Name with which a designator starts, or null for another expression.
const Expr *rootOf(const Expr &Node);

/// A designator without the subscripts that end it.
inline const Expr &baseOf(const Expr &Node) {
  return *(Node.What == Expr::Kind::Subscripts ? Node.Operands.front() : &Node);
}

inline bool isLoop(const Stmt &Node) {
  return Node.What == Stmt::Kind::Do || Node.What == Stmt::Kind::DoWhile ||
         Node.What == Stmt::Kind::DoConcurrent;
}

} // namespace gangway::fortran
