// Plans the shape of a kernel's launch. The launcher finishes the choice with the trip counts that
// it finds at run time (runtime/api/Shapes.cpp).
#include "IR/Walk.h"
#include "Plan/Optimize/UnrollAndJam.h"
#include "Plan/Schedule/Kernels.h"

namespace gangway {

using namespace ir;

namespace {

/// Enough threads that starting blocks keeps up with streaming memory.
constexpr unsigned GridThreads = 256;
/// Fewer where a gang's threads wait for each other, where an inner loop may be short, or where
/// the registers of a long kernel leave room for few blocks.
constexpr unsigned GangThreads = 128;
constexpr unsigned LongKernel = 1000; ///< In nodes of the IR.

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

/// An iteration away from the ends and the middle, where rows are often special.
const Expr *typicalValue(const LoopShape &Shape, const HostValues &Host, const Builder &B) {
  const Expr *Iteration = B.binary(Operator::Multiply, Shape.TripCount, B.integer(B.uint64(), 5));
  Iteration = B.binary(Operator::Divide, Iteration, B.integer(B.uint64(), 11));
  return Host.estimate(*Shape.valueAt(B, Iteration));
}

const Expr *estimateBatches(const LoopPlan &Loop, const HostValues &Host, const Builder &B) {
  const Expr *Batches = B.integer(B.uint64(), 1);
  for (const NestedLoop &Member : Loop.Nest) {
    const Expr *Trips = Host.estimate(*Member.Shape.TripCount);
    Batches = B.binary(
        Operator::Multiply, Batches,
        B.binary(Operator::Multiply, Member.spans(B, Trips), B.integer(B.uint64(), Member.Width)));
  }
  return Batches;
}

} // namespace

unsigned mostThreads(const LaunchPlan &Launch) {
  if (!Launch.Lanes.isStated() && !Launch.Workers.isStated())
    return Launch.MayWiden ? 1024 : Launch.Threads;
  if ((Launch.Lanes.isStated() && !Launch.Lanes.Constant) ||
      (Launch.Workers.isStated() && !Launch.Workers.Constant))
    return 0;
  auto Bounded = [](int64_t Size) {
    return llvm::PowerOf2Ceil(std::clamp<int64_t>(Size, 1, 1024));
  };
  uint64_t Threads =
      Bounded(Launch.Lanes.Constant.value_or(32)) * Bounded(Launch.Workers.Constant.value_or(1));
  return std::clamp<uint64_t>(Threads, Launch.Form == LaunchPlan::Block::Rows ? Launch.Threads : 1,
                              1024);
}

unsigned plannedThreads(const LaunchPlan &Launch) {
  uint64_t Lanes = std::clamp<int64_t>(Launch.Lanes.Constant.value_or(0), 0, 1024);
  uint64_t Workers = std::clamp<int64_t>(Launch.Workers.Constant.value_or(0), 0, 32);
  if (Lanes == 0 && Workers == 0)
    return Launch.Threads;
  Lanes = Lanes == 0 ? 32 : Lanes < 32 ? llvm::PowerOf2Ceil(Lanes) : llvm::alignTo(Lanes, 32);
  if (Workers == 0)
    Workers = Launch.Form == LaunchPlan::Block::Rows && Lanes <= 32
                  ? std::min<uint64_t>(Launch.Threads / Lanes, 32)
                  : 1;
  if (Lanes < 32)
    Workers = llvm::PowerOf2Ceil(Workers);
  return Lanes * std::min(Workers, 1024 / Lanes);
}

unsigned gangsBesideBatches(const LoopPlan &Loop, const LaunchPlan &Launch) {
  bool IsLight = Loop.batch() <= 8 && weightOf(*Loop.Loop->Body) <= LightBody;
  unsigned Threads = mostThreads(Launch);
  return Threads == 0 ? 1 : std::clamp((IsLight ? 1024 : 512) / Threads, 1U, 16U);
}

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

LaunchPlan planLaunch(const KernelPlan &Kernel, const Region &Region, HostValues &Host, Module &M) {
  const Schedule &Loops = Kernel.Loops;
  Builder B(M, Kernel.Loc);
  LaunchPlan Launch;
  Launch.Lanes = fromClause(Region.VectorLength);
  Launch.Workers = fromClause(Region.NumWorkers);
  Launch.OneWave = !Kernel.Reductions.empty();
  // In a kernels region num_gangs is for the nests, not for the code between them.
  if (Kernel.Body == Region.Body || Loops.usesGangs())
    for (const Region::Size &Size : Region.NumGangs)
      Launch.Gangs.push_back(fromClause(Size));

  bool HasInnerLanes = Loops.OutermostCall != Level::Seq, KnowsLaneTrips = !HasInnerLanes;
  for (const auto &[Statement, Loop] : Loops.Loops) {
    if (!Loop.isPartitioned())
      continue;
    const Expr *Trips = estimateTrips(Loop, Host, M);
    if (Loop.Gang) {
      Launch.Loops.push_back(
          {Trips, Loop.Spread, Loop.GangDimension,
           Trips && Loop.batch() > 1 ? estimateBatches(Loop, Host, B) : nullptr});
    } else if (Loop.Spread == Split::Threads) {
      HasInnerLanes = true;
      KnowsLaneTrips &= Trips != nullptr;
      const Expr *Most = Launch.LaneTrips;
      if (Trips)
        Launch.LaneTrips =
            Most && !equal(*Most, *Trips)
                ? B.conditional(B.binary(Operator::Greater, Most, Trips), Most, Trips)
                : Trips;
    }
    for (const NestedLoop &Member : Loop.Nest)
      if (const Expr *Typical = typicalValue(Member.Shape, Host, B))
        Host.assume(Member.Shape.Counter, Typical);
    // Sizes on a nest that was flattened describe a grid that no longer exists.
    const LoopClauses *Acc = Statement->Acc;
    if (!Acc || Loop.Nest.size() > std::max<size_t>(Acc->Collapse, Acc->Tile.size()))
      continue;
    adopt(Launch.Lanes, Acc->VectorLength, Host);
    adopt(Launch.Workers, Acc->NumWorkers, Host);
    if (Loop.Gang && Acc->NumGangs && Launch.Gangs.empty())
      adopt(Launch.Gangs.emplace_back(), Acc->NumGangs, Host);
  }
  if (Loops.CallDimension != 0)
    Launch.Loops.push_back({.Dimension = Loops.CallDimension});
  if (!KnowsLaneTrips)
    Launch.LaneTrips = nullptr;

  if (!Loops.usesThreads()) {
    Launch.Lanes = Launch.Workers = {};
    return Launch;
  }
  Launch.Form = Loops.usesWorkers() ? LaunchPlan::Block::Rows : LaunchPlan::Block::Flat;
  unsigned Nodes = 0;
  forEachExpr(*Kernel.Body, [&](const Expr &) { ++Nodes; });
  Launch.Threads = !Loops.usesGangs()                    ? 2 * GridThreads
                   : HasInnerLanes || Nodes > LongKernel ? GangThreads
                                                         : GridThreads;
  for (const auto &[Statement, Loop] : Loops.Loops)
    if (Loop.Nest.size() > 1 && Loop.batch() > 1)
      Launch.MinGangs = gangsBesideBatches(Loop, Launch);
  // A block that wide leaves each thread 64 registers.
  Launch.MayWiden = Loops.usesGangs() && Launch.LaneTrips && !Launch.MinGangs &&
                    constantValue(*Launch.LaneTrips).value_or(INT64_MAX) >= 2048 &&
                    weightOf(*Kernel.Body) <= 2 * LightBody &&
                    !anyExpr(*Kernel.Body, [](const Expr &E) { return E.Kind == ExprKind::Call; });
  return Launch;
}

} // namespace gangway
