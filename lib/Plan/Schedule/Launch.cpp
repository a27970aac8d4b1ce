#include "Plan/Schedule/Launch.h"

#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Model/Cost.h"

namespace gangway {

using namespace ir;

namespace {

SizeSource fromClause(const std::optional<Region::Size> &Size) {
  return Size ? SizeSource{.Input = Size->Source, .Constant = Size->Constant} : SizeSource{};
}

/// A size on a loop directive serves the whole kernel, unless the construct gives one.
void adopt(SizeSource &Size, const Expr *Stated, const HostValues &Host) {
  if (Size.isStated() || !Stated)
    return;
  Size.Value = Host.estimate(*Stated);
  Size.Constant = constantValue(*Stated);
}

/// Each comparison repeats its operands, so a chain of them would double in size with every value.
const Expr *largestOf(const Builder &B, llvm::ArrayRef<const Expr *> Values) {
  if (Values.size() == 1)
    return Values.front();
  const Expr *Left = largestOf(B, Values.drop_back(Values.size() / 2)),
             *Right = largestOf(B, Values.take_back(Values.size() / 2));
  return B.conditional(B.binary(Operator::Greater, Left, Right), Left, Right);
}

/// An iteration away from the ends and the middle, where rows are often special.
const Expr *typicalValue(const LoopShape &Shape, const HostValues &Host, const Builder &B) {
  const Expr *Iteration = B.binary(Operator::Multiply, Shape.TripCount, B.integer(B.uint64(), 5));
  Iteration = B.binary(Operator::Divide, Iteration, B.integer(B.uint64(), 11));
  return Host.estimate(*Shape.valueAt(B, Iteration));
}

} // namespace

const Expr *estimateTrips(const LoopPlan &Loop, const HostValues &Host, Module &M) {
  Builder B(M, Loop.Loop->Loc);
  const Expr *Trips = B.integer(B.uint64(), 1);
  for (const NestedLoop &Member : Loop.Nest) {
    const Expr *Own = Host.estimate(*Member.Shape.TripCount);
    if (!Own)
      return nullptr;
    if (std::optional<int64_t> Tile = Member.Tile ? constantValue(*Member.Tile) : std::nullopt;
        Tile > 0) {
      const Expr *Size = B.integer(B.uint64(), *Tile);
      Own = B.binary(Operator::Multiply, divideRoundingUp(B, Own, Size), Size);
    }
    Trips = B.binary(Operator::Multiply, Trips, Own);
  }
  return Trips;
}

LaunchPlan planLaunch(const KernelPlan &Kernel, const Region &Region, bool IsWholeRegion,
                      HostValues &Host, Module &M) {
  const Schedule &Loops = Kernel.Loops;
  Builder B(M, Kernel.Loc);
  LaunchPlan Launch;
  const bool IgnoresSizes = Loops.Sizes == StatedSizes::Ignored;
  Launch.SizesAreHints = Loops.Sizes != StatedSizes::Exact;
  if (!IgnoresSizes) {
    Launch.Lanes = fromClause(Region.VectorLength);
    Launch.Workers = fromClause(Region.NumWorkers);
  }
  Launch.OneWave = !Kernel.Reductions.empty();
  // In a kernels region num_gangs is for the nests, not for the code between them.
  if (!IgnoresSizes && (IsWholeRegion || Loops.usesGangs()))
    for (const Region::Size &Size : Region.NumGangs)
      Launch.Gangs.push_back(fromClause(Size));

  bool HasInnerLanes = Loops.OutermostCall != Level::Seq, KnowsLaneTrips = !HasInnerLanes;
  llvm::SmallVector<const Expr *> LaneTrips;
  for (const auto &[Statement, Loop] : Loops.Loops) {
    if (!Loop.isPartitioned())
      continue;
    const Expr *Trips = estimateTrips(Loop, Host, M);
    if (Loop.Gang) {
      Launch.Loops.push_back({Statement, Trips, Loop.Spread, Loop.GangDimension});
    } else if (Loop.Spread == Split::Threads) {
      HasInnerLanes = true;
      KnowsLaneTrips &= Trips != nullptr;
      if (Trips && llvm::none_of(LaneTrips, [&](const Expr *Each) { return equal(*Each, *Trips); }))
        LaneTrips.push_back(Trips);
    }
    for (const NestedLoop &Member : Loop.Nest)
      if (const Expr *Typical = typicalValue(Member.Shape, Host, B))
        Host.assume(Member.Shape.Counter, Typical);
    // Sizes on a nest that was flattened describe a grid that no longer exists.
    const LoopClauses *Acc = Statement->Acc;
    if (!Acc || IgnoresSizes ||
        Loop.Nest.size() > std::max<size_t>(Acc->Collapse, Acc->Tile.size()))
      continue;
    adopt(Launch.Lanes, Acc->VectorLength, Host);
    adopt(Launch.Workers, Acc->NumWorkers, Host);
    if (Loop.Gang && Acc->NumGangs && Launch.Gangs.empty())
      adopt(Launch.Gangs.emplace_back(), Acc->NumGangs, Host);
  }
  if (Loops.CallDimension != 0)
    Launch.Loops.push_back({.Dimension = Loops.CallDimension});
  if (KnowsLaneTrips && !LaneTrips.empty())
    Launch.LaneTrips = largestOf(B, LaneTrips);

  if (!Loops.usesThreads()) {
    Launch.Lanes = Launch.Workers = {};
    return Launch;
  }
  Launch.Form = Loops.usesWorkers() ? LaunchPlan::Block::Rows : LaunchPlan::Block::Flat;
  unsigned Nodes = 0;
  forEachExpr(*Kernel.Body, [&](const Expr &) { ++Nodes; });
  Launch.Threads = !Loops.usesGangs()                                 ? target::LoneGangThreads
                   : HasInnerLanes || Nodes > target::LongKernelNodes ? target::GangThreads
                                                                      : target::GridThreads;
  Launch.HasLongIterations = !HasInnerLanes && Loops.any([&](const LoopPlan &Loop) {
    return Loop.Gang && Loop.Spread == Split::Threads &&
           (may(Loop.body(), May::Loop | May::Call) ||
            instructionsIn(Loop.body()) > target::HeaviestJammedBody);
  });
  // The widest block leaves each thread few registers, so the kernel must be small.
  Launch.MayWiden =
      Loops.usesGangs() && Launch.LaneTrips &&
      constantValue(*Launch.LaneTrips).value_or(INT64_MAX) >= target::FewestWideBlockTrips &&
      instructionsIn(*Kernel.Body) <= 2 * target::LightBody && !may(*Kernel.Body, May::Call);
  return Launch;
}

} // namespace gangway
