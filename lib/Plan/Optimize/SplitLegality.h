// Decides whether gangs may share the inner loop of a kernel's nest; SplitReduction.h then does so.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

constexpr int64_t FewestSplitTrips = 128;

struct SplittableNest {
  const LoopPlan &Outer, &Inner;
  llvm::ArrayRef<PrivatePlan> InnerPrivates; ///< Of the loops that are collapsed with it too.
  std::vector<const ir::Stmt *> Prefix;      ///< What each slice must run before Inner.
  LaunchConditions Needs;                    ///< For it to be safe to run that again.
  bool Streams = false;                      ///< Each iteration loads an element of its own.
};

std::optional<SplittableNest> findSplittable(LoopClassifier &Loops, const HostValues &Host,
                                             const KernelPlan &Kernel);

} // namespace gangway
