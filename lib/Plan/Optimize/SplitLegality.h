// Decides whether gangs may share the inner loop of a kernel's nest; SplitReduction.h then does so.
// Every part of the loop repeats the statements before it, so in
//
//   for (j ...) { double scale = w[j]; for (i ...) out[i * m + j] = scale; }
//
// `out` must not overlap `w`.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

struct SplittableNest {
  const LoopPlan &Outer, &Inner;
  llvm::ArrayRef<PrivatePlan> InnerPrivates; ///< Of the loops that are collapsed with it too.
  std::vector<const ir::Stmt *> Prefix;      ///< What each part must run before Inner.
  LaunchConditions Conditions;               ///< What makes it safe to run that again.
  bool Streams = false;                      ///< Each iteration loads an element of its own.
};

/// The gang loop that is all of Kernel, if the program cannot tell whether several gangs share the
/// work of one of its iterations; or null.
const LoopPlan *findSharableRows(LoopClassifier &Loops, const KernelPlan &Kernel);

std::optional<SplittableNest> findSplittable(LoopClassifier &Loops, const HostValues &Host,
                                             const KernelPlan &Kernel);

} // namespace gangway
