// Multiplies out integer expressions, and spells polynomials as expressions again.
//
//   (j + 1) * n + i - 1   is   j*n + i + n - 1
//
// What is no sum or product, such as a variable or `n / 2`, is an atom and has a symbol. Unlike
// Accesses.h this knows nothing of control flow: equal atoms have one symbol wherever they stand.
#pragma once

#include "Analysis/Symbolic/Polynomial.h"
#include "IR/Builder.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway {

class Algebra {
public:
  /// What variables stand for.
  using Definitions = llvm::DenseMap<const ir::Variable *, Polynomial>;
  using SymbolTest = llvm::function_ref<bool(SymbolId)>;

  /// Equal to the integer Value modulo 2^64, given that its signed arithmetic does not overflow.
  Polynomial expand(const ir::Expr &Value, const Definitions &Known = Definitions());
  SymbolId symbolOf(const ir::Expr &Atom);
  const ir::Expr &atom(SymbolId Id) const { return *Atoms[Id]; }
  bool mentions(const Polynomial &Value, const ir::Variable *Var) const;

  /// Value as a signed 64-bit sum with one term for each product of the symbols that are Outer:
  /// `j*n + 2*j + i` is `j * (n + 2) + i` if those are `i` and `j`.
  const ir::Expr *spell(const ir::Builder &B, const Polynomial &Value, SymbolTest IsOuter) const;

private:
  std::vector<const ir::Expr *> Atoms;
  /// The atoms that just load a variable; under null, all the others.
  llvm::DenseMap<const ir::Variable *, llvm::SmallVector<SymbolId, 1>> ByVariable;
};

/// The terms of Value that have a factor for which Test holds.
Polynomial termsWith(const Polynomial &Value, Algebra::SymbolTest Test);

} // namespace gangway
