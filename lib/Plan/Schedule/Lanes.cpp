#include "Plan/Schedule/Lanes.h"

#include "Plan/Model/Cost.h"

namespace gangway {

using namespace ir;

namespace {

double weightOf(const StridedAccess &Access) {
  return (Access.IsWrite ? target::StoreFactor : 1) * tripsAtDepth(Access.Depth);
}

using ByObject = llvm::MapVector<const Expr *, double>;

/// What each access in a loop costs when neighbouring lanes lie along it.
ByObject costsAlong(const LoopContext &Context, const NestedLoop &Along) {
  ByObject Costs;
  for (const StridedAccess &Access :
       analyzeStrides(Context.M, Context.Use, *Along.Loop, Along.Shape))
    Costs[Access.Object] += transactionCost(Access.Step);
  return Costs;
}

/// What the accesses in Inner's body cost in all.
double laneCost(const LoopContext &Context, const ByObject &Costs, const NestedLoop &Inner) {
  ByObject Weights;
  for (const StridedAccess &Access :
       analyzeStrides(Context.M, Context.Use, *Inner.Loop, Inner.Shape))
    Weights[Access.Object] = weightOf(Access);
  double Cost = 0;
  for (const auto &[Object, Weight] : Weights)
    Cost += Weight * Costs.lookup(Object);
  return Cost;
}

double laneCost(const LoopContext &Context, const NestedLoop &Along, const NestedLoop &Inner) {
  return laneCost(Context, costsAlong(Context, Along), Inner);
}

/// The shape of a loop that may be parallel, without the cost of proving that it is.
std::optional<LoopShape> cheapShape(const LoopClassifier &Loops, const Stmt &Loop) {
  if (!Loops.mayBeParallel(Loop))
    return std::nullopt;
  return llvm::expectedToOptional(
      analyzeConditionalShape(Loops.Context.M, Loops.Context.Use, Loop));
}

/// By how much the accesses of a long loop get dearer if one lane makes them for all.
double costOfIdling(const LoopContext &Context, const ByObject &Outer, const Stmt &Loop) {
  const std::optional<LoopShape> Shape =
      llvm::expectedToOptional(analyzeConditionalShape(Context.M, Context.Use, Loop));
  if (!Shape || Shape->MostTrips < target::FewestLaneTrips)
    return 0;
  ByObject Alone;
  for (const Expr *Object : llvm::make_first_range(Outer))
    Alone[Object] = target::WarpLanes * target::BroadcastCost - Outer.lookup(Object);
  return laneCost(Context, Alone, {&Loop, *Shape});
}

struct InnerLanes {
  unsigned Depth = 0;
  double Gain = 0; ///< Over lanes along the outer loop, for each trip of Body's loops.
};

InnerLanes findInnerLanes(LoopClassifier &Loops, const ScheduleRequest &Request,
                          const ByObject &Outer, const Stmt &Body) {
  InnerLanes All;
  llvm::SmallVector<const Stmt *, 4> Idle;
  for (const Stmt *Loop : outermostLoops(Body)) {
    InnerLanes Below = findInnerLanes(Loops, Request, Outer, *Loop->Body);
    Below.Gain *= target::AssumedTrips;
    std::optional<LoopShape> Shape = cheapShape(Loops, *Loop);
    if (Shape && Below.Depth > 0 && Loops.isParallel(*Loop, Request))
      ++Below.Depth;
    if (Shape && Below.Depth == 0 && Shape->MostTrips >= target::FewestLaneTrips) {
      NestedLoop Inner{.Loop = Loop, .Shape = *Shape};
      Below.Gain = laneCost(Loops.Context, Outer, Inner) - laneCost(Loops.Context, Inner, Inner);
      bool Pays = (Request.PrefersInnerLanes && Loops.isStatedParallel(*Loop)) || Below.Gain > 0;
      Below.Depth = Pays && Loops.isParallel(*Loop, Request);
    }
    if (Below.Depth == 0)
      Idle.push_back(Loop);
    else
      All = {std::max(All.Depth, Below.Depth), All.Gain + Below.Gain};
  }
  if (All.Depth == 0 || Request.PrefersInnerLanes)
    return All;
  for (const Stmt *Loop : Idle)
    All.Gain -= costOfIdling(Loops.Context, Outer, *Loop);
  return All.Gain > 0 ? All : InnerLanes();
}

} // namespace

unsigned fastestOf(const LoopContext &Context, const LoopPlan &Plan) {
  unsigned Best = Plan.Nest.size() - 1;
  if (Best == 0)
    return 0;
  double Lowest = laneCost(Context, Plan.Nest.back(), Plan.Nest.back());
  for (unsigned Member = Best; Member-- > 0;) {
    double Cost = laneCost(Context, Plan.Nest[Member], Plan.Nest.back());
    if (Cost < Lowest && Plan.Nest[Member].Shape.MostTrips >= target::FewestLaneTrips)
      Best = Member, Lowest = Cost;
  }
  return Best;
}

unsigned laneDepth(LoopClassifier &Loops, const ScheduleRequest &Request, const NestedLoop &Outer,
                   const Stmt &Body) {
  return outermostLoops(Body).empty()
             ? 0
             : findInnerLanes(Loops, Request, costsAlong(Loops.Context, Outer), Body).Depth;
}

} // namespace gangway
