// The plain schedule: how the loops of one kernel or routine are shared out among gangs and
// threads, with each thread taking one iteration at a time. Candidate.h holds what optimisations
// add to it.
//
// A gang is a CUDA block, a worker is a row of it, and a vector lane is a thread of that row. The
// threads that carry out a statement together are its group: the whole gang at first, one worker
// inside a worker loop, and a single thread inside a vector loop.
#pragma once

#include "Analysis/Loops/LoopShape.h"
#include "Analysis/Memory/Purity.h"
#include "llvm/ADT/MapVector.h"

namespace gangway {

/// How a loop divides the group of threads that reaches it.
enum class Split {
  None,    ///< The whole group runs each iteration.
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

/// A member of a nest of collapsed loops.
struct NestedLoop {
  const ir::Stmt *Loop = nullptr;
  LoopShape Shape;
  const ir::Expr *Tile = nullptr; ///< Its size in a `tile` clause.
};

struct LoopPlan {
  const ir::Stmt *Loop = nullptr;
  /// Loop and those collapsed with it, outermost first. Empty if it runs in order.
  std::vector<NestedLoop> Nest;
  unsigned Fastest = 0; ///< The member of Nest along which neighbouring threads lie.
  bool Gang = false;
  unsigned GangDimension = 1;
  const ir::Expr *GangChunk = nullptr;
  Split Spread = Split::None;
  bool InWorker = false; ///< The group that reaches the loop is one worker.
  std::vector<PrivatePlan> Privates;
  std::vector<ReductionPlan> Reductions;
  /// The inferred reductions of a loop that runs in order although a directive calls it parallel.
  /// They need no copies, but their results go where they would have gone.
  std::vector<ReductionPlan> SerialReductions;
  std::string Reason;   ///< Why the loop has this schedule.
  std::string Obstacle; ///< Why it could not be proved parallel, if that was tried.
  std::string Remedy;
  bool Proved = false; ///< Analysis found it parallel.

  bool isPartitioned() const { return !Nest.empty(); }
  /// The innermost member of Nest besides Fastest. Nest must have two members or more.
  unsigned secondFastest() const { return Nest.size() - (Fastest + 1 == Nest.size() ? 2 : 1); }
  /// The body of the innermost member of Nest.
  const ir::Stmt &body() const { return *Nest.back().Loop->Body; }
};

/// What the launcher must test before it launches a kernel that assumes it.
struct LaunchConditions {
  std::vector<std::pair<const ir::Variable *, const ir::Variable *>> MustNotOverlap;
  std::vector<const ir::Expr *> Assumptions;
  VariableSet Aligned; ///< Pointers and arrays whose device address is a multiple of 16.

  /// Pointers and arrays whose inferred section lies in their present block, so that all of it may
  /// be read.
  VariableSet InBounds;
  VariableSet Flags; ///< Integers that are 0 or 1 when the region starts.
  FunctionList Pure; ///< Routines of other files that are pure.

  bool empty() const {
    return MustNotOverlap.empty() && Assumptions.empty() && Aligned.empty() && InBounds.empty() &&
           Flags.empty() && Pure.empty();
  }
  void add(const LaunchConditions &More);
  /// Whether each of Others is among these.
  bool imply(const LaunchConditions &Others) const;
  /// Whether MustNotOverlap is about the variable itself, and not about what it points to.
  bool testsStorageOf(const ir::Variable &Var) const {
    return !Var.Ty->isPointer() && llvm::any_of(MustNotOverlap, [&](const auto &Pair) {
      return Pair.first == &Var || Pair.second == &Var;
    });
  }
};

/// What becomes of the numbers of gangs, workers and lanes that clauses give.
enum class StatedSizes {
  Exact,   ///< The program could tell if they changed, or the user wants them kept.
  Hints,   ///< They are kept where they fill the device.
  Ignored, ///< They would starve it at every launch.
};

struct Schedule {
  StatedSizes Sizes = StatedSizes::Exact;
  /// Every For but the inner ones of a Nest, outermost first.
  llvm::MapVector<const ir::Stmt *, LoopPlan> Loops;
  LaunchConditions Conditions;              ///< What the proofs of its parallel loops assume.
  ir::Level OutermostCall = ir::Level::Seq; ///< The outermost level of the routines that it calls.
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
  /// Whether some loop gives its iterations their own copies of Var, or of a section of it.
  bool privatizes(const ir::Variable &Var) const;
};

/// The reduction in List whose object is Object, if there is one.
const ReductionPlan *findReduction(llvm::ArrayRef<ReductionPlan> List, const ir::Expr &Object);
/// Count and Size are unsigned and of one type.
const ir::Expr *divideRoundingUp(const ir::Builder &B, const ir::Expr *Count, const ir::Expr *Size);
bool sameReduction(const ir::PrivateItem &Left, const ir::PrivateItem &Right);

} // namespace gangway
