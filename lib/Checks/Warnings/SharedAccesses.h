// The accesses that the threads of a kernel or a routine make to memory which they share, in a form
// in which those of different loops can be compared.
#pragma once

#include "Analysis/Loops/SureConflicts.h"
#include "Plan/Model/Schedule.h"

namespace gangway {

using LoopSet = llvm::SmallPtrSet<const ir::Stmt *, 4>;

/// Whether the loop may be shared out on a directive's word alone. Proved can speak of no more than
/// an inner loop that is collapsed with it.
inline bool trustsDirective(const LoopPlan &Loop) {
  return Loop.isPartitioned() && (Loop.Loop->Acc || !Loop.Proved);
}

/// Lists all accesses of Code, a block, each with the loops around it.
AccessList listAllAccesses(ir::Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                           const ir::Stmt &Code);

/// Where a warning about the access belongs: at the call, if a function makes it.
Location placeOf(const Access &One);
/// The access in quotes, as the user wrote it.
std::string quoted(const Access &One);

/// Scalar variables are left out, since the plan gives threads their own, and so are private data
/// and atomic or volatile accesses.
class SharedAccesses {
public:
  /// Loops is the schedule of Code. Region is null for a routine.
  SharedAccesses(ir::Module &M, UseAnalysis &Use, const AliasOracle &Aliases, const ir::Stmt &Code,
                 const Schedule &Loops, const ir::Region *Region);

  /// Visits each write whose address and guard are known, with each access to the same array whose
  /// guard is known and which the oracle does not rule out. That includes the write itself.
  void forEachPair(llvm::function_ref<void(const Access &Write, const Access &Other)> Visit) const;

  /// The other accesses to the array of One.
  llvm::ArrayRef<const Access *> beside(const Access &One) const;

  /// The plan that shares out Loop, alone or collapsed with others; null if Loop runs in order.
  const LoopPlan *partitionOf(const ir::Stmt &Loop) const { return Partitions.lookup(&Loop); }
  /// The value that a plain assignment stores; null for any other access.
  const ir::Expr *storedBy(const Access &Write) const { return Stored.lookup(Write.Object); }
  /// Whether the access is to something that the loop reduces.
  static bool isReducedBy(const Access &One, const LoopPlan &Loop);

  AccessList List;
  std::vector<const Access *> Atomics; ///< The atomic updates of shared memory.
  ConflictProver Prover;

private:
  void noteAssignments(const ir::Stmt &Code);
  bool isShared(const Access &One, const Schedule &Loops, const ir::Region *Region) const;

  const AliasOracle &Aliases;
  llvm::DenseMap<const ir::Stmt *, const LoopPlan *> Partitions;
  llvm::DenseMap<const ir::Expr *, const ir::Expr *> Stored;
  llvm::SmallPtrSet<const ir::Expr *, 8> Synchronizing;
  llvm::SmallPtrSet<const ir::Function *, 8> Followed;
  llvm::MapVector<const ir::Variable *, std::vector<const Access *>> ByRoot;
};

} // namespace gangway
