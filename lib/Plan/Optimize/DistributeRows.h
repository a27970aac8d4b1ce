// Distributes a gang loop over its long inner loops, for when it is too short to fill a GPU:
//
//   for (m = 0; m < species; m++) {
//     double w = weight[m];
//     for (i = 0; i < n; i++) v[m * n + i] = w * u[m * n + i];
//     for (i = 1; i < n; i++) u[m * n + i] = v[m * n + i - 1];
//   }
//
// Each inner loop becomes a kernel over `m` and `i` together, which works out `w` again. Any other
// statements get kernels over `m` alone, in their turn.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

struct DistributedRows {
  const ir::Expr *Pays = nullptr; ///< As the host estimates it.
  LaunchConditions Conditions;
  std::vector<const ir::Stmt *> Bodies; ///< Of the kernels, in order.
};

std::optional<DistributedRows> distributeRows(LoopClassifier &Loops, const HostValues &Host,
                                              const KernelPlan &Kernel);

} // namespace gangway
