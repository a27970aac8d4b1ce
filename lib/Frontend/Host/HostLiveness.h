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
class BinaryOperator;
class CFG;
class CFGBlock;
class ValueDecl;
} // namespace clang

namespace gangway {

class HostLiveness {
public:
  HostLiveness(const clang::FunctionDecl &Analysed, const DirectiveTable &Table);
  ~HostLiveness();

  /// True where that cannot be ruled out.
  bool isLiveAfter(const clang::ValueDecl &Var, const Marker &Construct) const;
  /// A mention of the scalar outside the construct, on a path on which nothing assigns to it first.
  /// Null if there is none, or if that is not known. A test that the variable still has its initial
  /// value does not count.
  const clang::Stmt *findNextUse(const clang::ValueDecl &Var, const Marker &Construct) const;
  /// Whether Name is loaded outside compute regions, for more than a test for equality.
  bool isUsedByHost(const clang::Stmt &Name) const { return HostReads.contains(&Name); }

private:
  /// Searches the paths from the end of the construct for a mention that Counts.
  const clang::Stmt *findMention(const clang::ValueDecl &Var, const clang::CFGBlock &Test,
                                 llvm::function_ref<bool(const clang::Stmt &)> Counts) const;
  const clang::CFGBlock *blockOf(const Marker &Construct) const;
  void classify(const clang::Stmt &Node);
  void classifyComparison(const clang::BinaryOperator &Test);
  void classifyMarker(const Marker &Found);

  const clang::FunctionDecl &Function;
  const DirectiveTable &Directives;
  std::unique_ptr<clang::CFG> Graph;
  bool HasHandlers = false;
  bool IsInRegion = false; ///< While classify is in one.
  llvm::DenseSet<const clang::Stmt *> HostReads, Compared, TestsOfInitialValue;
  llvm::DenseSet<const clang::Expr *> PlainUses; ///< Names that are only loaded or stored.
  llvm::DenseSet<const clang::Expr *> NotReads;
  llvm::DenseSet<const clang::ValueDecl *> Escaped;
};

} // namespace gangway
