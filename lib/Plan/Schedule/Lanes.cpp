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

unsigned depthOfLanes(LoopClassifier &Loops, const ScheduleRequest &Request, const ByObject &Outer,
                      const Stmt &Body) {
  unsigned Depth = 0;
  for (const Stmt *Loop : outermostLoops(Body)) {
    unsigned Below = depthOfLanes(Loops, Request, Outer, *Loop->Body);
    std::optional<LoopShape> Shape = cheapShape(Loops, *Loop);
    if (Shape && Below > 0 && Loops.isParallel(*Loop, Request))
      ++Below;
    if (Shape && Below == 0 && Shape->MostTrips >= target::FewestLaneTrips) {
      NestedLoop Inner{.Loop = Loop, .Shape = *Shape};
      bool Pays = (Request.PrefersInnerLanes && Loops.isStatedParallel(*Loop)) ||
                  laneCost(Loops.Context, Inner, Inner) < laneCost(Loops.Context, Outer, Inner);
      Below = Pays && Loops.isParallel(*Loop, Request);
    }
    Depth = std::max(Depth, Below);
  }
  return Depth;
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
             : depthOfLanes(Loops, Request, costsAlong(Loops.Context, Outer), Body);
}

} // namespace gangway
