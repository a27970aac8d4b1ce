// What the optimisations and the cost model know about the accesses of one nest, worked out once.
// For `b[j][i] = a[i][j]` with the lanes along `i`, it says that `b` has unit stride, that `a` has
// a large one, and that `a` has unit stride along `j`.
#pragma once

#include "Analysis/Loops/ClosedForms.h"
#include "Analysis/Loops/Reuse.h"
#include "Analysis/Loops/Strides.h"
#include "Plan/Model/Candidate.h"
#include "Plan/Model/Context.h"

namespace gangway {

class NestProfile {
public:
  /// Planned must be partitioned.
  NestProfile(const LoopContext &Within, const LoopPlan &Planned)
      : Context(Within), Loop(Planned) {}

  /// The accesses in one member of the nest, with their strides along it.
  llvm::ArrayRef<StridedAccess> along(unsigned Member);
  llvm::ArrayRef<StridedAccess> alongLanes() { return along(Loop.Fastest); }
  /// The nest must hold no jump and no call.
  ReuseAnalysis &reuse();
  /// For the start of the body of Inner, which is the nest's loop or one in it.
  ClosedForms closedForms(const ir::Stmt &Inner,
                          llvm::ArrayRef<const ir::Variable *> Counters) const;
  const ir::Variable *counter(unsigned Member) const { return Loop.Nest[Member].Shape.Counter; }

  const LoopContext &Context;
  const LoopPlan &Loop;

private:
  std::map<unsigned, std::vector<StridedAccess>> Strides;
  std::optional<ReuseAnalysis> Reuse;
};

/// Whether one of Accesses is a load with that stride.
bool loadsWith(llvm::ArrayRef<StridedAccess> Accesses, Stride Step);
/// The bytes that one iteration loads from addresses of its own.
uint64_t bytesLoaded(llvm::ArrayRef<StridedAccess> Accesses);

} // namespace gangway
