// Where a host function lets pointers and addresses go, which tells the oracle what a region's
// variables can have to do with each other. In
//
//   void f(double *restrict a, double *restrict b) {
//     double *next = a + 1, scale = 2, total;
//     remember(&total);
//
// `a` is copied to a local variable and `b` nowhere. A pointer may lead to `total`, but not to
// `scale`. The order of statements is not looked at.
#pragma once

#include "IR/Expr.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace clang {
class Expr;
class FunctionDecl;
class ValueDecl;
class VarDecl;
} // namespace clang

namespace gangway {

class PointerFlow {
public:
  /// Whether a pointer or a reference may lead to Var or to a part of it, other than one that is
  /// made from a name in Ignored.
  bool isAddressTaken(const clang::ValueDecl &Var,
                      const llvm::DenseSet<const clang::Expr *> &Ignored);
  /// Where pointers that are worked out from Var may lie. Var is used in Function, and IsUsed says
  /// which other variables matter.
  ir::Variable::Copied copiesOf(const clang::ValueDecl &Var, const clang::FunctionDecl &Function,
                                llvm::function_ref<bool(const clang::ValueDecl &)> IsUsed);

private:
  using Variables = llvm::SmallSetVector<const clang::VarDecl *, 4>;
  struct Facts {
    llvm::DenseMap<const clang::VarDecl *, Variables> CopiedTo;
    llvm::DenseSet<const clang::VarDecl *> Escaped;
    /// The names by which each variable's address is taken; null for its constructor.
    llvm::DenseMap<const clang::VarDecl *, std::vector<const clang::Expr *>> AddressTaken;
    bool ChangesPointerParameter = false;
  };
  class Walker;

  /// Null while Function is being looked at, as it is in a recursive call.
  const Facts *factsOf(const clang::FunctionDecl &Function);
  static Variables derivedFrom(const clang::VarDecl &Var, const Facts &Known);
  bool mayKeep(const clang::FunctionDecl &Callee, unsigned Parameter);

  std::map<const clang::FunctionDecl *, std::optional<Facts>> Functions;
};

} // namespace gangway
