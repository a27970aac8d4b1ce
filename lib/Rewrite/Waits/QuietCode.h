// Which host code cannot tell whether a kernel has finished.
//
// Quiet code computes, carries out directives, and calls quiet functions whose bodies it can see.
// It reads no clock, does no I/O and signals no other thread. It may follow pointers, since a
// kernel that could reach memory of the host's keeps its wait.
#pragma once

#include "Directive/Marker.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class IfStmt;
class QualType;
} // namespace clang

namespace gangway {

class QuietCode {
public:
  struct Facts {
    unsigned Regions = 0; ///< The synchronous compute constructs that it may reach, up to Many.
    /// Branches that are not quiet, such as a report of progress. The host must wait before each.
    llvm::SmallSetVector<const clang::Stmt *, 2> Pauses;
  };
  /// Nothing for code that is not quiet.
  using Verdict = std::optional<Facts>;
  static constexpr unsigned Many = 2;

  /// CanEnclose says whether braces can be written around a statement.
  QuietCode(const DirectiveTable &Table, std::function<bool(const clang::Stmt &)> CanEnclose)
      : Directives(Table), MayPause(std::move(CanEnclose)) {}

  Verdict judge(const clang::Stmt &Node);

private:
  Verdict examine(const clang::Stmt &Node);
  Verdict examinePart(const clang::Stmt &Part, const clang::Stmt &Whole);
  Verdict examineDirective(const Marker &Found);
  Verdict examineCallee(const clang::FunctionDecl *Callee);
  Verdict examineDestruction(clang::QualType Type);
  Verdict examineHiddenCalls(const clang::Stmt &Node);

  const DirectiveTable &Directives;
  std::function<bool(const clang::Stmt &)> MayPause;
  llvm::DenseMap<const clang::Stmt *, Verdict> Known;
};

} // namespace gangway
