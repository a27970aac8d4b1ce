#include "Plan/Schedule/Lanes.h"

#include "Analysis/Loops/Strides.h"
#include "Plan/Optimize/UnrollAndJam.h"
#include "llvm/ADT/SetOperations.h"

namespace gangway {

using namespace ir;

namespace {

/// The memory transactions that a warp's access costs, relative to one that is coalesced.
double costOf(Stride Step) {
  switch (Step) {
  case Stride::Invariant:
    return 0.5;
  case Stride::Unit:
    return 1;
  case Stride::Small:
    return 3;
  case Stride::Large:
  case Stride::Irregular:
    return 8;
  }
  llvm_unreachable("every stride has a cost");
}

double weightOf(const StridedAccess &Access) {
  return (Access.IsWrite ? 1.5 : 1) * std::pow(8.0, std::min(Access.Depth, 4U));
}

using ByObject = llvm::MapVector<const Expr *, double>;

/// What each access in a loop costs when neighbouring lanes lie along it.
ByObject costsAlong(const LoopContext &Context, const NestedLoop &Along) {
  ByObject Costs;
  for (const StridedAccess &Access :
       analyzeStrides(Context.M, Context.Use, *Along.Loop, Along.Shape))
    Costs[Access.Object] += costOf(Access.Step);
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

/// A candidate's shape, without the cost of proving it parallel.
std::optional<LoopShape> cheapShape(const LoopClassifier &Loops, const Stmt &Loop) {
  if (!Loops.mayBeParallel(Loop))
    return std::nullopt;
  return llvm::expectedToOptional(analyzeLoopShape(Loops.Context.M, Loops.Context.Use, Loop));
}

unsigned depthOfLanes(LoopClassifier &Loops, const ScheduleRequest &Request, const ByObject &Outer,
                      const Stmt &Body) {
  unsigned Depth = 0;
  for (const Stmt *Loop : outermostLoops(Body)) {
    unsigned Below = depthOfLanes(Loops, Request, Outer, *Loop->Body);
    std::optional<LoopShape> Shape = cheapShape(Loops, *Loop);
    if (Shape && Below > 0 && Loops.isParallel(*Loop, Request))
      ++Below;
    if (Shape && Below == 0 && Shape->MostTrips >= FewestLaneTrips) {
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
    if (Cost < Lowest && Plan.Nest[Member].Shape.MostTrips >= FewestLaneTrips)
      Best = Member, Lowest = Cost;
  }
  return Best;
}

llvm::SmallPtrSet<const Expr *, 8> movingIn(const LoopContext &Context, const Stmt &Loop,
                                            const LoopShape &Shape) {
  llvm::SmallPtrSet<const Expr *, 8> Objects;
  for (const StridedAccess &Access : analyzeStrides(Context.M, Context.Use, Loop, Shape))
    if (Access.Step != Stride::Invariant)
      Objects.insert(Access.Object);
  return Objects;
}

bool isProduct(const LoopContext &Context, const LoopPlan &Plan) {
  llvm::SmallVector<const Stmt *, 4> Inner = outermostLoops(*Plan.Nest.back().Loop->Body);
  if (Plan.Nest.size() < 2 || Inner.size() != 1)
    return false;
  std::optional<LoopShape> Shape = uniformShape(Context, Plan, *Inner.front());
  if (!Shape)
    return false;
  const NestedLoop &Row = Plan.Nest[Plan.Nest.size() - 2], &Column = Plan.Nest.back();
  auto Walked = movingIn(Context, *Inner.front(), *Shape);
  auto OfRow = llvm::set_intersection(Walked, movingIn(Context, *Row.Loop, Row.Shape));
  auto OfColumn = llvm::set_intersection(Walked, movingIn(Context, *Column.Loop, Column.Shape));
  return !OfRow.empty() && !OfColumn.empty() && !llvm::set_intersects(OfRow, OfColumn);
}

unsigned laneDepth(LoopClassifier &Loops, const ScheduleRequest &Request, const NestedLoop &Outer,
                   const Stmt &Body) {
  return outermostLoops(Body).empty()
             ? 0
             : depthOfLanes(Loops, Request, costsAlong(Loops.Context, Outer), Body);
}

} // namespace gangway
