// Decides whether gangs may share the inner loop of a kernel's nest; Slices.h then does so.
#pragma once

#include "Plan/HostValues.h"
#include "Plan/LoopFacts.h"
#include "Plan/Plan.h"

namespace gangway {

constexpr int64_t FewestSlicedTrips = 128;

struct SliceableNest {
  const LoopPlan &Outer, &Inner;
  llvm::ArrayRef<PrivatePlan> InnerPrivates; ///< Of the loops that are collapsed with it too.
  std::vector<const ir::Stmt *> Prefix;      ///< What each slice must run before Inner.
  Conditions Needs;                          ///< For it to be safe to run that again.
  bool Streams = false;                      ///< Each iteration loads an element of its own.
};

std::optional<SliceableNest> findSliceable(LoopClassifier &Loops, const HostValues &Host,
                                           const KernelPlan &Kernel);

} // namespace gangway
