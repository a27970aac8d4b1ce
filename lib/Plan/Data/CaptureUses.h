// What a region's planned kernels need of a captured variable.
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

class CaptureUses {
public:
  /// The region's kernels must have been planned.
  CaptureUses(const LoopContext &Within, const RegionPlan &Planned);

  /// Whether anything uses Var itself, rather than a private copy of it.
  bool isNeeded(const ir::Variable &Var) const;
  /// The reduction whose result must leave the region in Var, or in what Var points to.
  const ReductionPlan *resultIn(const ir::Variable &Var) const { return Results.lookup(&Var); }
  /// Whether nothing but the end of one kernel, launched once, touches Var.
  bool isOnlyResult(const ir::Variable &Var) const;

private:
  void findResults(const KernelPlan &Kernel);
  void findInClauses();
  bool isMentionedOutsideReductions(const ir::Expr &Object, const ir::Stmt &Code,
                                    const Schedule &Loops) const;

  const LoopContext &Context;
  const RegionPlan &Plan;
  llvm::DenseMap<const ir::Variable *, const ReductionPlan *> Results;
  VariableSet InLauncher; ///< In clauses, in the launcher's steps, or in what it computes.
  /// What the clauses of each loop of the kernels need for sizes, bounds and places.
  llvm::DenseMap<const ir::Stmt *, VariableSet> InLoopSizes;
};

} // namespace gangway
