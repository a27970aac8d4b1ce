// Finds in a region's text the loops and variables that the plan of a team speaks of. The plan is
// made after small functions have been inlined, so some of them may not be there.
#pragma once

#include "Frontend/Occurrences.h"
#include "Plan/Schedule/Multicore.h"
#include "Rewrite/Directives/Shadows.h"

namespace gangway {

struct BoundCopy {
  const clang::Expr *Object = nullptr;
  const ClauseItem *Item = nullptr; ///< Null if no clause names it.
  CopyRole Role;
};

struct BoundLoop {
  const SharedLoop *Plan = nullptr;
  std::vector<const clang::Stmt *> Nest; ///< As much of the plan's as can be collapsed.
  bool IsCounted = false;
  /// Those of Nest on which Clang knows of a pragma, such as `unroll`.
  std::vector<const clang::Stmt *> WithPragma;
  std::vector<BoundCopy> Copies;
};

struct BoundTeam {
  const TeamPlan *Plan = nullptr;
  std::vector<BoundLoop> Loops;
  std::vector<BoundCopy> Copies; ///< For the whole construct.
  std::string Obstacle;          ///< Why it must have one gang; empty if it need not.
  /// Instantiations of a template can share one text if they have the same.
  std::string Signature;
};

/// Inside holds the directives of the region, its own first.
BoundTeam bindTeam(const TeamPlan &Team, llvm::ArrayRef<Occurrence *> Inside,
                   const DirectiveTable &Directives);
/// Nest is empty if the loop is not in Scope.
BoundLoop bindLoop(const SharedLoop &Loop, const clang::Stmt &Scope,
                   const DirectiveTable &Directives, const clang::ASTContext &Context);

/// Whether Code, or what it calls, asks which device it is on or has a device version of its own.
bool differsOnHost(const clang::Stmt &Code, const DirectiveTable &Directives);

} // namespace gangway
