// Which names of the host may stand for the same memory, as far as one file shows. After
//
//   double *inner = grid + n;    relax(inner);    where there is void relax(double *u)
//
// `grid`, `inner` and `u` may. The order of statements is not looked at, and neither are other
// files, so the answer only serves to hold back a warning. No optimisation may rely on it.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class ASTContext;
class CallExpr;
class Decl;
class Expr;
class FunctionDecl;
} // namespace clang

namespace gangway {

/// Canonical variables and members, with a class standing for `this`.
using NameSet = llvm::SmallSetVector<const clang::Decl *, 4>;

/// The names of the memory that Value is or points to: `p` for `s.p + 1`, and `v` for `v.data()`.
NameSet namesOfMemory(const clang::Expr &Value);

class SharedNames {
public:
  explicit SharedNames(clang::ASTContext &Context);

  bool mayShare(const NameSet &One, const NameSet &Other);
  /// Whether a member or a global other than these may lead to their memory.
  bool hasDistantName(const NameSet &Own);

  struct RoutineCall {
    const clang::CallExpr *Call;
    const clang::FunctionDecl *Caller;
  };
  /// The file's calls of OpenACC's runtime routines.
  std::vector<RoutineCall> RoutineCalls;

private:
  class Collector;

  const NameSet &sourcesOf(const clang::Decl &Name);

  /// For each name, those from which it is given a value directly, and in any number of steps.
  llvm::DenseMap<const clang::Decl *, NameSet> Direct;
  llvm::DenseMap<const clang::Decl *, std::unique_ptr<NameSet>> Closed;
};

} // namespace gangway
