// What a region's planned kernels need of a captured variable.
#pragma once

#include "Plan/LoopFacts.h"
#include "Plan/Plan.h"

namespace gangway {

/// Whether anything uses Var itself, rather than a private copy of it.
bool isNeeded(const LoopContext &Context, const RegionPlan &Plan, const ir::Variable &Var);

/// The reduction whose result must leave the region in Var, or in what Var points to.
const ReductionPlan *resultIn(const LoopContext &Context, const RegionPlan &Plan,
                              const ir::Variable &Var);

/// Whether nothing but the end of one kernel, launched once, touches Var.
bool isOnlyResult(ir::Module &M, const RegionPlan &Plan, const ir::Variable &Var);

} // namespace gangway
