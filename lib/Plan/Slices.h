// Shares a long inner loop among gangs, for when the loops around it are too short to fill a GPU:
//
//   for (j = 0; j < columns; j++) {
//     double sum = 0;
//     for (i = 0; i < rows; i++) sum += a[i * columns + j];
//     out[j] = sum;
//   }
//
// One kernel adds up each slice of each column, and a second adds up the slices' totals and goes
// on with `out[j] = sum`. Both are written here as ordinary nests, for the scheduler to plan.
#pragma once

#include "Plan/HostValues.h"
#include "Plan/LoopFacts.h"
#include "Plan/Plan.h"

namespace gangway {

struct SlicedNest {
  const ir::Expr *Pays = nullptr; ///< As the host estimates it.
  Conditions Needs;
  const ir::Stmt *Slices = nullptr;
  const ir::Stmt *Totals = nullptr; ///< Null if nothing is left to do after the slices.
  VariableSet Partials;             ///< Arrays that carry the slices' totals to the second kernel.
};

/// Host learns the new variables' values.
std::optional<SlicedNest> sliceInnerLoop(LoopClassifier &Loops, HostValues &Host,
                                         const KernelPlan &Kernel);

} // namespace gangway
