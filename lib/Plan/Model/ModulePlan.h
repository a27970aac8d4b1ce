// Every decision about a file's compute regions and routines, as plain data. Transform, the host
// rewriter and the reports only carry it out or describe it.
#pragma once

#include "Analysis/Memory/Sections.h"
#include "Analysis/Parts/ReachedParts.h"
#include "Plan/Model/Candidate.h"
#include "Plan/Model/DataPlan.h"
#include "Plan/Model/Launch.h"
#include "Plan/Model/Options.h"
#include "Plan/Model/Remark.h"

namespace gangway {

/// A reduction that spans the gangs of a kernel.
struct GangReduction {
  ReductionPlan Reduction;
  bool OfConstruct = false; ///< Its clause is on the construct, so it covers the whole kernel.
};

/// Code that can be launched, with its plain schedule.
struct KernelPlan {
  Location Loc;
  const ir::Stmt *Body = nullptr; ///< A Block of the region's own statements.
  Schedule Loops;
  /// The oracle of the body that Body is part of. It only lasts while the region is being planned.
  const AliasOracle *Aliases = nullptr;
  std::vector<GangReduction> Reductions;
  LaunchPlan Launch;
  bool OnlyPrepares = false; ///< The next kernel of its Variant does the region's reductions.
  /// Empty for the schedule that usually runs, which is the one that checks, advice and the host's
  /// version go by. For any other, it completes "this kernel is launched when ...".
  std::string Purpose;
};

/// One CUDA kernel: a plain schedule, and the candidate that is applied to it.
struct KernelVersion {
  explicit KernelVersion(const KernelPlan &Of)
      : Plain(&Of), Launch(Of.Launch), Purpose(Of.Purpose) {}

  const KernelPlan *Plain;
  Candidate Parameters;
  LaunchPlan Launch;   ///< Plain's, adjusted to the candidate.
  std::string Purpose; ///< As in KernelPlan.
  std::string Name;
  /// The variables through which alone the kernel reaches their memory, if it writes to that.
  VariableSet Exclusive;
  /// Names the candidate in TranslationOptions::Spilled. Empty if it would not give way to another.
  std::string CandidateId;
  bool ReplacesSpilled = false; ///< A better candidate was passed over, as it spills registers.
};

/// One way to carry out a launch step: a guard, and the kernels that are launched in turn if it
/// holds.
struct Variant {
  LaunchConditions Conditions;    ///< The kernels may be wrong unless these hold.
  const ir::Expr *Pays = nullptr; ///< If not null, the kernels are slow unless this holds.
  std::vector<KernelVersion> Kernels;
  VariableSet Scratch; ///< Carried variables that only these kernels use.
};

/// What a launcher does between entering and leaving its region.
struct Step {
  enum class Kind { Launch, Loop, Branch };

  Kind What = Kind::Launch;
  /// A Launch takes the first of Variants whose guard holds. The last has no guard. Kernel numbers
  /// the usual schedule among the region's Kernels.
  unsigned Kernel = 0;
  std::vector<Variant> Variants;
  /// A Loop runs Body while a condition holds, and a Branch runs Body or Else. The launcher either
  /// runs Test and reads Flag, or works out Condition, or counts through Shape, or tests Guard.
  LaunchConditions Guard;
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
  ReachedParts Parts;
  std::vector<PrivatePlan> Privates; ///< Of the construct: Fresh, or Copied for firstprivate.
  /// The memory that kernels may reach through a pointer, for the overlap tests at launch. A
  /// section with no Length leaves that to the pointer's present block.
  llvm::DenseMap<const ir::Variable *, InferredSection> Reaches;
  /// The variables and members in inferred sections, and in launch conditions, of which the device
  /// may have the only current value.
  std::vector<const ir::Expr *> SectionOperands, ConditionOperands;
  /// Pairs of items whose pointers the region is sure to subtract.
  std::vector<std::pair<unsigned, unsigned>> Subtracted;
  std::deque<KernelPlan> Kernels; ///< Every schedule that a variant is made from.
  std::vector<Step> Steps;
  std::vector<const ir::Variable *> KeptOnHost;
  std::vector<std::string> LoadedPointers; ///< Some that its kernels load from memory, by name.
  std::vector<Inference> Inferences;       ///< Those about data, for -acc=strict to report.
  std::vector<Remark> Restructurings;      ///< What has been done to its loops.
  std::vector<LoneVariable> Lone;
  /// The plan that runs instead if one of Lone turns out to have another name.
  const RegionPlan *Cautious = nullptr;
};

/// The Launch steps among Steps and within them, in source order.
std::vector<Step *> launchesIn(std::vector<Step> &Steps);
std::vector<const Step *> launchesIn(const std::vector<Step> &Steps);
/// The CUDA kernels of Region, step by step. The usual kernel of each step precedes its others.
std::vector<const KernelVersion *> kernelsOf(const RegionPlan &Region);
std::vector<KernelVersion *> kernelsOf(RegionPlan &Region);

/// One kernel that does the work of several regions, or of several trips of a loop around them.
struct FusionPlan {
  /// A captured variable of the fused region. Its members pass their variables in one list, and
  /// Slots are positions there.
  struct Operand {
    enum class Kind {
      Shared,  ///< The value that all of Slots must have.
      Counter, ///< The same, but it grows by Step in each round.
      Last,    ///< The value of such a counter in the last round.
      Keeps,   ///< Whether the array is still present after its last slot.
    };

    Kind What = Kind::Shared;
    std::vector<unsigned> Slots;
  };

  std::vector<const RegionPlan *> Members;
  std::optional<Location> Loop; ///< Of the host loop that the kernel runs.
  int64_t Step = 0;
  ir::Construct Source;          ///< It stands in no Site.
  std::vector<Operand> Operands; ///< By the Source of each of its captures.
  unsigned SlotCount = 0;
  std::vector<std::string> Scratch; ///< The arrays that have an operand of kind Keeps.
  RegionPlan Fused;
};

/// The variables of Region that its launcher passes to a fusion, in order.
std::vector<const VariablePlan *> passedVariables(const RegionPlan &Region);

struct RoutinePlan {
  ir::Function *Function = nullptr;
  Schedule Loops;
  Candidate Parameters;
};

struct ModulePlan {
  std::string Sentinel; ///< As the Module's, for reports.
  std::deque<RegionPlan> Regions;
  std::deque<RegionPlan> CautiousRegions; ///< Those that members of Regions fall back on.
  llvm::DenseMap<const ir::Construct *, const RegionPlan *> RegionOf;
  std::deque<FusionPlan> Fusions;
  std::vector<RoutinePlan> Routines; ///< Those with a level of parallelism or a loop directive.
};

} // namespace gangway
