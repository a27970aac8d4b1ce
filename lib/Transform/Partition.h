// Shares out the loops of a kernel or a routine, as their plans say.
//
// Each thread of a reduction accumulates on its own, and the group adds up once, after the loop.
// Where an outer loop does nothing else with the variable, that is put off until after it too.
#pragma once

#include "Plan/Plan.h"
#include "Transform/Bindings.h"

namespace gangway {

class Iterations;
class TileDealer;

/// A variable in which a gang or each of its threads accumulates.
struct Accumulator {
  ir::PrivateItem Item;
  Extent Storage;
  bool IsPerThread = false;
};

class Partitioner {
public:
  /// Launch is null in a routine.
  Partitioner(ir::Module &Owner, const Schedule &Chosen, const Candidate &Optimized,
              const LaunchPlan *Shape, Bindings &Known, GroupCode &Result)
      : M(Owner), Loops(Chosen), Parameters(Optimized), Launch(Shape), Names(Known), Code(Result) {}

  /// Declares and binds the copy of a private item for the group Within.
  void privatize(const PrivatePlan &Private, const ThreadGroup &Within,
                 std::vector<ir::Stmt *> &Out);
  /// Declares the accumulator of a reduction across gangs, which loops then find by themselves.
  /// Body is the kernel's.
  Accumulator beginGangReduction(const GangReduction &Reduction, const ir::Stmt &Body,
                                 std::vector<ir::Stmt *> &Out);
  /// Appends what Source becomes when the group Within reaches it.
  void lower(const ir::Stmt &Source, const ThreadGroup &Within, std::vector<ir::Stmt *> &Out);

private:
  struct OpenReduction {
    Accumulator Own;
    const Accumulator *Gang = nullptr; ///< Where the total goes, if not to the variable itself.
  };

  ir::Stmt *lowerBlock(const ir::Stmt &Source, const ThreadGroup &Within);
  ir::Stmt *copy(const ir::Stmt &Source, const ThreadGroup &Within);
  void lowerSequential(const LoopPlan &Plan, const ThreadGroup &Within,
                       std::vector<ir::Stmt *> &Out);
  void lowerPartitioned(const LoopPlan &Plan, const ThreadGroup &Within,
                        std::vector<ir::Stmt *> &Out);
  /// Source is the body of Plan's loop, or a part of it.
  void lowerIteration(const LoopPlan &Plan, const ir::Stmt &Source, const ThreadGroup &Inner,
                      const ir::Expr *IsLast, std::vector<ir::Stmt *> &Out);
  ir::Stmt *deal(Iterations &Nest, const ThreadGroup &Inner);
  bool staysPerThread(const ir::PrivateItem &Item, const ir::Stmt &Source) const;
  Accumulator declareAccumulator(const ir::PrivateItem &Item, bool IsPerThread,
                                 std::vector<ir::Stmt *> &Out);
  void bind(const Accumulator &Own);
  ir::Stmt *combine(const OpenReduction &Open, const ThreadGroup &Within, const ThreadGroup &Inner);

  ir::Module &M;
  const Schedule &Loops;
  const Candidate &Parameters;
  const LaunchPlan *Launch;
  Bindings &Names;
  GroupCode &Code;
  std::deque<Accumulator> GangAccumulators;
  llvm::DenseSet<const ir::Stmt *> Collapsed;
  std::pair<const ir::Stmt *, TileDealer *> StripMined; ///< The inner loop of a tiled nest.
  /// The Block that stands for the body of a nest with early loads, or for a recurrence.
  llvm::DenseMap<const ir::Stmt *, const ir::Stmt *> Reordered;
};

/// What one thread of Group adds for an accumulator's Scalar, so that the group Owner, if it shares
/// the accumulator, counts once.
const ir::Expr *contributionOf(const ir::Builder &B, const Accumulator &Own, const ir::Expr *Scalar,
                               const ThreadGroup &Owner);

} // namespace gangway
