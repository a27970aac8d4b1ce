// What one trip of a host loop does with the program's arrays: which of them its constructs copy,
// and which the host itself touches. Calls of functions that this file defines are followed.
#pragma once

#include "Frontend/Occurrences.h"

namespace clang {
class ValueDecl;
} // namespace clang

namespace gangway {

struct ModulePlan;

/// A variable and the members that lead on from it, as the loop's function knows them. A member of
/// `*this` comes first.
using Path = llvm::SmallVector<const clang::ValueDecl *, 2>;

/// Empty unless Node is a variable or a member of one.
Path pathOf(const clang::Expr &Node);

struct LoopContents {
  struct Transfer {
    const ir::Construct *Construct;
    Path Array;
    std::string Text;
    ir::DataAction Action;
    std::vector<Path> Bounds; ///< What the section depends on.
    bool IsInCallee;
  };

  std::vector<Transfer> Transfers;
  std::vector<Path> Touched;  ///< By host code, or by a directive that moves data on request.
  std::vector<Path> Assigned; ///< Also what is declared in the loop.
  std::vector<std::pair<Path, Path>> Swapped; ///< Pointers that are only assigned to each other.
  bool CallsUnseen = false;                   ///< A function that may use globals.
  bool HasJumpOut = false;
};

using OccurrenceMap = llvm::DenseMap<const clang::Stmt *, const Occurrence *>; ///< By marker.

LoopContents examineLoop(const clang::Stmt &Loop, const OccurrenceMap &Occurrences,
                         const ModulePlan &Plan);

} // namespace gangway
