#include "Plan/Optimize/Alternatives.h"

#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Optimize/DistributeRows.h"
#include "Plan/Optimize/SplitReduction.h"
#include "Plan/Schedule/Kernels.h"
#include "Plan/Schedule/Launch.h"
#include "Plan/Schedule/Nests.h"
#include "Plan/Schedule/Scheduler.h"
#include "Plan/Schedule/StatedSizes.h"

namespace gangway {

using namespace ir;

namespace {

class AlternativePlanner {
public:
  AlternativePlanner(LoopClassifier &Classifier, HostValues &Values, RegionPlan &Result,
                     const KernelPlan &Of, LaunchConditions Known)
      : Loops(Classifier), Context(Classifier.Context), Host(Values), Plan(Result), Usual(Of),
        Holding(std::move(Known)), B(Context.M, Of.Loc) {}

  std::optional<Variant> withSplitReduction() {
    std::optional<SplitNest> Split = Context.Options.allows(Optimization::SplitReduction)
                                         ? splitReduction(Loops, Host, Usual)
                                         : std::nullopt;
    if (!Split)
      return withDistributedRows();
    Variant Choice{Holding, Split->Pays, {}, Split->Partials};
    Choice.Conditions.add(Split->Conditions);
    KernelPlan &Parts = addRewritten(*Split->Parts, "gangs share a long inner loop");
    if (Split->Totals) {
      Parts.OnlyPrepares = true;
      Parts.Reductions.clear();
      Parts.Launch.OneWave = false;
    }
    Choice.Kernels.emplace_back(Parts);
    if (Split->Totals)
      Choice.Kernels.emplace_back(
          addRewritten(*Split->Totals, "gangs have shared a long inner loop"));
    for (const Variable *Var : Split->Partials)
      Plan.Variables[Var] = {.Var = Var, .Mode = Passing::Carried, .OnDemand = true};
    return Choice;
  }

  std::optional<Variant> withInnerLanes() {
    const Expr *Pays =
        Context.Options.allows(Optimization::InnerLanes) ? hasFewOuterTrips() : nullptr;
    if (!Pays)
      return std::nullopt;
    ScheduleRequest Request = requestFor(Loops, *Usual.Body, Level::Gang);
    Request.PrefersInnerLanes = true;
    Schedule Other = scheduleLoops(Loops, *Usual.Body, Request);
    if (!Other.Conditions.empty())
      return std::nullopt;
    return Variant{.Pays = Pays,
                   .Kernels = {KernelVersion(
                       add(Context, *Usual.Body, std::move(Other), "the outer loop is short"))}};
  }

private:
  std::optional<Variant> withDistributedRows() {
    const std::optional<DistributedRows> Found =
        Context.Options.allows(Optimization::SplitReduction) ? distributeRows(Loops, Host, Usual)
                                                             : std::nullopt;
    if (!Found)
      return std::nullopt;
    Variant Choice{Holding, Found->Pays};
    Choice.Conditions.add(Found->Conditions);
    for (const Stmt *Body : Found->Bodies)
      Choice.Kernels.emplace_back(addRewritten(*Body, "there are few rows, and each is long"));
    return Choice;
  }

  KernelPlan &add(const LoopContext &Within, const Stmt &Body, Schedule Chosen,
                  llvm::StringRef Purpose) {
    KernelPlan &Kernel =
        Plan.Kernels.emplace_back(planKernel(Within, Host, Body, Usual.Loc, std::move(Chosen)));
    Kernel.Purpose = Purpose;
    return Kernel;
  }

  /// Body is new code, and not a part of the region.
  KernelPlan &addRewritten(const Stmt &Body, llvm::StringRef Purpose) {
    LoopContext Within = Context;
    Within.Scope = &Body;
    LoopClassifier Own(Within);
    return add(Within, Body,
               scheduleLoops(Own, Body, {.AllowsConditions = false, .Sizes = StatedSizes::Ignored}),
               Purpose);
  }

  /// When to prefer a kernel whose inner loops have the lanes; null if never.
  const Expr *hasFewOuterTrips() const {
    const auto Compare = [&](Operator Op, const Expr *Trips, int64_t Count) -> const Expr * {
      const Expr *Test = Trips ? B.binary(Op, Trips, B.integer(B.uint64(), Count)) : nullptr;
      return Test && constantValue(*Test) != 0 ? Test : nullptr;
    };
    for (const auto &[Loop, Outer] : Usual.Loops.Loops) {
      if (!Outer.Gang || Outer.Spread != Split::Threads || (Loop->Acc && Loop->Acc->Vector))
        continue;
      const Expr *Few =
          Compare(Operator::Less, estimateTrips(Outer, Host, Context.M), target::FewestBusyThreads);
      for (const Stmt *Inner : outermostLoops(Outer.body()))
        if (Few && Loops.isStatedParallel(*Inner) &&
            (!statesLevel(*Loop) || (Inner->Acc && Inner->Acc->Vector)) &&
            Loops.factsOf(*Inner).Parallel)
          if (const Expr *Many = Compare(Operator::GreaterEqual,
                                         Host.estimate(*Loops.factsOf(*Inner).Shape->TripCount),
                                         target::ManyInnerTrips))
            return B.binary(Operator::LogicalAnd, Few, Many);
    }
    return nullptr;
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  HostValues &Host;
  RegionPlan &Plan;
  const KernelPlan &Usual;
  const LaunchConditions Holding; ///< What the usual variant tests.
  Builder B;
};

} // namespace

void addAlternativeSchedules(LoopClassifier &Loops, HostValues &Host, RegionPlan &Plan) {
  for (Step *Launch : launchesIn(Plan.Steps)) {
    if (!Plan.Kernels[Launch->Kernel].Purpose.empty())
      continue;
    AlternativePlanner Planner(Loops, Host, Plan, Plan.Kernels[Launch->Kernel],
                               Launch->Variants.front().Conditions);
    auto Position = Launch->Variants.begin();
    for (const std::optional<Variant> &Found :
         {Planner.withSplitReduction(), Planner.withInnerLanes()})
      if (Found)
        Position = std::next(Launch->Variants.insert(Position, *Found));
  }
}

} // namespace gangway
