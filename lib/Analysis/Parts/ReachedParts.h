// Finds what a region reaches through the pointers and containers in its variables. For
//
//   for (int i = 0; i < grid->n; i++) grid->next[i] = grid->weight[i] * grid->now[i];
//
// it finds that the pointer `grid->next` has the section `[0:grid->n]` and is written, and that
// `grid->weight`, a std::vector, is only read.
//
// Where a pointer gets out of sight, as by a call into another file, nothing behind it has bounds,
// and every container that its type leads to is taken to be used.
#pragma once

#include "Analysis/Memory/Oracle.h"
#include "IR/Parts.h"

namespace gangway {

/// A variable from which parts are reached. The flags are as in ir::Part.
struct PartRoot {
  const ir::Variable *Var = nullptr;
  bool IsByValue = false, IsCopied = false, MustBePresent = false;
  /// An item maps what the pointer Var leads to, or what the references in the record Var do.
  bool HasItem = false;
  bool IsBare = false; ///< That item has no bounds.
  bool IsConst = false;
  bool IsCopiedByGangs = false; ///< The region's accesses are to copies of it.
};

struct ReachedParts {
  ir::PartTable Table;
  /// Each variable that leads to any part, with its own position in Table. The first is at 0.
  std::vector<std::pair<const ir::Variable *, unsigned>> Roots;
  /// The variables that stand for subscripts in bounds, each with the depth of its array.
  std::vector<std::pair<const ir::Variable *, unsigned>> Rows;
  const ir::Expr *Holds = nullptr; ///< As in InferredSection, for all bounds.
  bool WritesUnseen = false;       ///< As in gangway_reach.
};

ReachedParts findReachedParts(ir::Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                              const ir::Construct &Compute, llvm::ArrayRef<PartRoot> Roots);

} // namespace gangway
