// Whether the host can read the value that a compute region leaves in a local scalar.
//
//   int i;
//   #pragma acc kernels
//   for (i = 0; i < n; i++) ...    // If nothing reads this `i` later, each thread may have its
//   own.
#pragma once

#include "Directive/Marker.h"
#include "llvm/ADT/DenseSet.h"
#include <memory>

namespace clang {
class CFG;
class ValueDecl;
} // namespace clang

namespace gangway {

class HostLiveness {
public:
  HostLiveness(const clang::FunctionDecl &Analysed, const DirectiveTable &Table);
  ~HostLiveness();

  /// True where that cannot be ruled out.
  bool isLiveAfter(const clang::ValueDecl &Var, const Marker &Construct) const;

private:
  void classify(const clang::Stmt &Node);
  void classifyMarker(const Marker &Found);

  const clang::FunctionDecl &Function;
  const DirectiveTable &Directives;
  std::unique_ptr<clang::CFG> Graph;
  bool HasHandlers = false;
  llvm::DenseSet<const clang::Expr *> PlainUses; ///< Names that are only loaded or stored.
  llvm::DenseSet<const clang::Expr *> NotReads;
  llvm::DenseSet<const clang::ValueDecl *> Escaped;
};

} // namespace gangway
