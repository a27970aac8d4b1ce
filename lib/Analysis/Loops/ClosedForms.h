// Follows the scalars of a loop's body from statement to statement, and writes an expression in
// terms of the counters and of what the loop leaves alone. After
//
//   int next = i + 1;
//   m = 3;
//
// the closed form of `a[m][next]` is `a[3][i + 1]`, which lies `24*n + 8*i + 8` bytes into `a`.
#pragma once

#include "Analysis/Memory/Uses.h"
#include "Analysis/Symbolic/Algebra.h"

namespace gangway {

class ClosedForms {
public:
  /// Inside is about the loop. The variables in Hidden may change under other names.
  ClosedForms(ir::Module &Owner, const Uses &Inside, VariableSet Counters, VariableSet Hidden);

  /// Null if Value has no closed form here. The form may load from memory, and means the same as
  /// Value only if that memory has not changed since the start of the body.
  const ir::Expr *close(const ir::Expr &Value) const;
  /// Forgets the variables that Code may assign to. Call it before closing the parts of a statement
  /// other than a definition.
  void forget(const ir::Stmt &Code);
  /// Moves on to just after Code.
  void pass(const ir::Stmt &Code);
  /// Lets Value, which is closed, stand for Var.
  void define(const ir::Variable *Var, const ir::Expr *Value) { Values[Var] = Value; }

private:
  ir::Module *M;
  const Uses *Loop;
  VariableSet Free, Untracked;
  llvm::DenseMap<const ir::Variable *, const ir::Expr *> Values;
};

/// A statement that does nothing but give a scalar variable a value.
struct Definition {
  const ir::Variable *Var = nullptr;
  const ir::Expr *Value = nullptr; ///< Null for a declaration that gives none.
};
std::optional<Definition> asDefinition(const ir::Stmt &Code);
/// Whether the header of Loop starts with a definition of Counter, as in `for (i = 0; ...)`.
bool startsCounter(const ir::Stmt &Loop, const ir::Variable &Counter);

struct Address {
  const ir::Expr *Root = nullptr; ///< A pointer, or a variable that is an array or a record.
  Polynomial Offset;              ///< In bytes.

  /// The bytes by which it moves when Counter grows by 1; invalid unless that is always the same.
  Polynomial slope(Algebra &Terms, const ir::Builder &B, const ir::Variable *Counter) const;
};
Address locate(Algebra &Terms, const ir::Expr &Object);

} // namespace gangway
