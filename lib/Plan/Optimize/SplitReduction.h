// Shares a long inner loop among gangs, for when the loops around it are too short to fill a GPU:
//
//   for (j = 0; j < columns; j++) {
//     double sum = 0;
//     for (i = 0; i < rows; i++) sum += a[i * columns + j];
//     out[j] = sum;
//   }
//
// One kernel adds up each part of each column, and a second adds up the parts' totals and goes
// on with `out[j] = sum`. Both are written here as ordinary nests, for the scheduler to plan.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

struct SplitNest {
  const ir::Expr *Pays = nullptr; ///< As the host estimates it.
  LaunchConditions Conditions;
  const ir::Stmt *Parts = nullptr;
  const ir::Stmt *Totals = nullptr; ///< Null if nothing is left to do after the parts.
  VariableSet Partials;             ///< Arrays that carry the parts' totals to the second kernel.
};

/// Host learns the new variables' values.
std::optional<SplitNest> splitReduction(LoopClassifier &Loops, HostValues &Host,
                                        const KernelPlan &Kernel);

} // namespace gangway
