// How the loops of one kernel or routine are shared out among gangs and threads.
//
// A gang is a CUDA block, a worker is a row of it, and a vector lane is a thread of that row. The
// threads that carry out a statement together are its team: the whole gang at first, one worker
// inside a worker loop, and a single thread inside a vector loop.
#pragma once

#include "Plan/Model/Tiling.h"
#include "llvm/ADT/MapVector.h"

namespace gangway {

/// How a loop divides its team.
enum class Split {
  None,    ///< The whole team runs each iteration.
  Workers, ///< Each worker runs its own iterations.
  Threads, ///< Each thread runs its own iterations.
};

struct PrivatePlan {
  enum class Kind {
    Fresh,        ///< Starts undefined and is dropped.
    Copied,       ///< Starts with the value from outside.
    LastValue,    ///< The last iteration's value is kept.
    WriteThrough, ///< Few iterations assign to it, and each such value is kept.
  };

  ir::PrivateItem Item;
  Kind How = Kind::Fresh;
  bool Inferred = false;
};

struct ReductionPlan {
  ir::PrivateItem Item;
  bool Inferred = false;
  bool AcrossGangs = false; ///< All gangs share the variable, so the kernel's end completes it.
};

struct NestedLoop {
  const ir::Stmt *Loop = nullptr;
  LoopShape Shape;
  const ir::Expr *Tile = nullptr;
  unsigned Batch = 1; ///< How many of its iterations a thread runs side by side.
  unsigned Width = 1; ///< With batches, how many neighbouring threads lie along it; 1 for any.
  unsigned Pack = 1;  ///< How many iterations of a batch are loaded with one instruction.
  /// With batches, a long row is numbered from this many places before its first iteration up to a
  /// whole number of warps, so that each warp starts where the counter is a multiple of 32.
  unsigned Lead = 0;
  /// Where rows are short, a batch's rows lie far apart, so that a warp's are neighbours.
  bool Scatters = false;

  /// For Trips iterations of an unsigned type: how many batches lie along it, and its Lead.
  const ir::Expr *spans(const ir::Builder &B, const ir::Expr *Trips) const;
  const ir::Expr *lead(const ir::Builder &B, const ir::Expr *Trips) const;
};

/// Padding a shorter row would idle too many lanes.
constexpr int64_t ShortestAlignedRow = 256;
const ir::Expr *isLongRow(const ir::Builder &B, const ir::Expr *Trips);

struct LoopPlan {
  const ir::Stmt *Loop = nullptr;
  /// Loop and those collapsed with it, outermost first. Empty if it runs in order.
  std::vector<NestedLoop> Nest;
  unsigned Fastest = 0; ///< The member of Nest along which neighbouring threads lie.
  bool Gang = false;
  unsigned GangDimension = 1;
  const ir::Expr *GangChunk = nullptr;
  Split Spread = Split::None;
  bool InWorker = false; ///< Its team is one worker.
  std::vector<PrivatePlan> Privates;
  std::vector<ReductionPlan> Reductions;
  std::vector<ReductionPlan>
      ReplacedByHistograms;             ///< Tallies do these on the device, but not on the host.
  std::vector<const ir::Expr *> Packed; ///< The lvalues that are loaded and stored in packs.
  std::optional<Tiling> Tiles;
  std::string Reason;   ///< Why it has this schedule.
  std::string Obstacle; ///< Why it could not be proved parallel, if that was tried.
  std::string Remedy;
  bool Proved = false; ///< Analysis found it parallel.

  bool isPartitioned() const { return !Nest.empty(); }
  unsigned secondFastest() const { return Nest.size() - (Fastest + 1 == Nest.size() ? 2 : 1); }
  unsigned batch() const {
    unsigned Iterations = 1;
    for (const NestedLoop &Member : Nest)
      Iterations *= Member.Batch;
    return Iterations;
  }
};

/// What must hold at launch for a schedule to be right.
struct LaunchConditions {
  std::vector<std::pair<const ir::Variable *, const ir::Variable *>> MustNotOverlap;
  std::vector<const ir::Expr *> Assumptions;
  VariableSet Aligned; ///< Pointers and arrays whose device address is a multiple of 16.

  bool empty() const { return MustNotOverlap.empty() && Assumptions.empty() && Aligned.empty(); }
};

struct Schedule {
  /// Every For but the inner ones of a Nest, outermost first.
  llvm::MapVector<const ir::Stmt *, LoopPlan> Loops;
  LaunchConditions Needs;
  ir::Level OutermostCall = ir::Level::Seq; ///< Of the routines that it calls.
  unsigned CallDimension = 0;               ///< The highest gang dimension of those routines.

  template <class Test> bool any(Test Matches) const {
    return llvm::any_of(Loops, [&](const auto &Entry) { return Matches(Entry.second); });
  }
  bool usesGangs() const {
    return OutermostCall == ir::Level::Gang || any([](const LoopPlan &L) { return L.Gang; });
  }
  bool usesWorkers() const {
    return OutermostCall <= ir::Level::Worker ||
           any([](const LoopPlan &L) { return L.Spread == Split::Workers; });
  }
  bool usesThreads() const {
    return OutermostCall != ir::Level::Seq ||
           any([](const LoopPlan &L) { return L.Spread != Split::None; });
  }
};

/// The reduction in List whose object is Object, if there is one.
const ReductionPlan *findReduction(llvm::ArrayRef<ReductionPlan> List, const ir::Expr &Object);
/// Both are unsigned and of one type.
const ir::Expr *divideRoundingUp(const ir::Builder &B, const ir::Expr *Count, const ir::Expr *Size);
bool sameReduction(const ir::PrivateItem &Left, const ir::PrivateItem &Right);

} // namespace gangway
