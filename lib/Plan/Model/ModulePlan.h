// Every decision about a file's compute regions and routines, as plain data. Transform, the host
// rewriter and the reports only carry it out or describe it.
#pragma once

#include "Plan/Model/DataPlan.h"
#include "Plan/Model/Options.h"
#include "Plan/Model/Remark.h"
#include "Plan/Model/Schedule.h"

namespace gangway {

/// The memory that a kernel may reach through a variable, for the overlap test at launch.
struct Reach {
  const ir::Expr *Lower = nullptr; ///< In elements; null if only its present block bounds it.
  const ir::Expr *Length = nullptr;
};

/// A size that the launcher gets from a clause, or from an expression that it works out.
struct SizeSource {
  std::optional<ir::Input> Input;
  const ir::Expr *Value = nullptr;
  std::optional<int64_t> Constant;

  bool isStated() const { return Input || Value; }
};

struct LaunchPlan {
  enum class Block {
    Single, ///< One thread.
    Flat,   ///< One row of threads, unless a clause asks for more.
    Rows,   ///< Several workers whose lanes cooperate.
  };
  /// A gang loop, by which the grid is sized.
  struct Work {
    const ir::Expr *Trips = nullptr; ///< Null if the host cannot tell.
    Split Spread = Split::None;
    unsigned Dimension = 1;
    const ir::Expr *Batches = nullptr; ///< How many Trips make, if the loop has batches.
  };

  Block Form = Block::Single;
  unsigned Threads = 1; ///< In a block, where no clause says.
  unsigned MinGangs =
      0; ///< If not 0, a thread may have all the registers that leave room for these.
  bool MayWiden = false; ///< The launcher may give long rows up to 1,024 lanes.
  SizeSource Lanes, Workers;
  std::vector<SizeSource> Gangs;
  std::vector<Work> Loops;
  const ir::Expr *LaneTrips = nullptr; ///< A typical trip count of its inner vector loops.
  bool OneWave = false; ///< Each gang has a cost at its end, so launch no more than fit at once.
};

/// The most threads that a launch of the kernel has in a block; 0 if a run-time value decides.
unsigned mostThreads(const LaunchPlan &Launch);

/// What Transform made of a kernel, for its launcher.
struct KernelInterface {
  enum class Owner { Gang, Worker, Thread };
  struct Argument {
    enum class Kind { Variable, Standby, Scratch, Finish, Derived };
    Kind What = Kind::Variable;
    const ir::Variable *Var = nullptr; ///< One of the region's Variables.
    const ir::Expr *Bytes = nullptr;   ///< Of scratch memory, for each owner.
    Owner Each = Owner::Gang;
    const ir::Expr *Value = nullptr; ///< Of a Derived one, which the launcher works out.
  };

  std::vector<Argument> Arguments;
  unsigned MaxWorkers = 32;
  bool WorkersSynchronize = false; ///< On their own, which they can only do within a warp.
  bool UsesSlots = false, UsesHeap = false, Prints = false, DeepStack = false;
  bool AwaitsPrevious = false; ///< See IR/EarlyStart.h.
};

/// A reduction that spans the gangs of a kernel.
struct GangReduction {
  ReductionPlan Reduction;
  bool OfConstruct = false; ///< Its clause is on the construct, so it covers the whole kernel.
};

/// An array whose first Bins elements each gang adds to in shared memory; see Histograms.h.
struct Histogram {
  const ir::Variable *Array = nullptr;
  uint64_t Bins = 0;
  unsigned Copies = 1; ///< Of each bin, so that the lanes of a warp need not contend for it.
};

/// Kernels that are launched, in order, instead of another when its loops have certain sizes.
struct Variant {
  const ir::Expr *When = nullptr; ///< As the host estimates it.
  std::vector<unsigned> Kernels;
  VariableSet Scratch; ///< Carried variables that only these kernels need.
  LaunchConditions Needs;
};

struct KernelPlan {
  std::string Name;
  Location Loc;
  const ir::Stmt *Body = nullptr; ///< A Block of the region's own statements.
  Schedule Loops;
  std::vector<GangReduction> Reductions;
  std::vector<Histogram> Histograms;
  std::vector<GangReduction>
      ReplacedByHistograms; ///< What those replace, which the host must still reduce.
  VariableSet Exclusive;    ///< Pointers that the overlap test makes as good as restrict.
  LaunchPlan Launch;
  /// The launcher tries these in order, and launches this kernel if none applies.
  std::optional<unsigned> Fallback; ///< Unless Loops.Needs holds.
  std::vector<Variant> Variants;
  std::optional<unsigned> Plain; ///< Unless Wants holds, or if IsTooSmall does.
  LaunchConditions Wants;
  const ir::Expr *IsTooSmall = nullptr;
  std::string Purpose;       ///< Of a kernel that stands in for another.
  bool WouldSpill = false;   ///< So it has no batches and no tiles.
  bool OnlyPrepares = false; ///< The next kernel of its Variant does the region's reductions.
  KernelInterface Interface;
};

/// What a launcher does between entering and leaving its region.
struct Step {
  enum class Kind { Launch, Loop, Branch };

  Kind What = Kind::Launch;
  unsigned Kernel = 0;
  /// A Loop runs Body while a condition holds, and a Branch runs Body or Else. The launcher either
  /// runs Test and reads Flag, or works out Condition, or counts through Shape.
  const ir::Stmt *Control = nullptr;
  std::vector<Step> Test;
  const ir::Variable *Flag = nullptr;
  const ir::Expr *Condition = nullptr;
  std::optional<LoopShape> Shape;
  std::string Reason; ///< Why a Loop runs in order.
  std::vector<Step> Body, Else;
};

/// Something that the plan does for the program although the standard does not promise it.
struct Inference {
  Location Loc;
  std::string What; ///< "the section a[0:n] is inferred"
};

struct RegionPlan {
  const ir::Construct *Construct = nullptr;
  llvm::MapVector<const ir::Variable *, VariablePlan> Variables;
  std::vector<ItemPlan> Items;
  std::vector<PrivatePlan> Privates; ///< Of the construct: Fresh, or Copied for firstprivate.
  llvm::DenseMap<const ir::Variable *, Reach> Reaches;
  std::deque<KernelPlan> Kernels;
  std::vector<Step> Steps;
  std::vector<const ir::Variable *> KeptOnHost;
  std::vector<std::string> LoadedPointers; ///< Some that its kernels load from memory, by name.
  std::vector<Inference> Inferences;       ///< Those about data, for -acc=strict to report.
};

struct RoutinePlan {
  ir::Function *Function = nullptr;
  Schedule Loops;
};

struct ModulePlan {
  std::deque<RegionPlan> Regions;
  llvm::DenseMap<const ir::Construct *, const RegionPlan *> RegionOf;
  std::vector<RoutinePlan> Routines; ///< Those with a level of parallelism or a loop directive.
};

} // namespace gangway
