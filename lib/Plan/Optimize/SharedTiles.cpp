#include "Plan/Optimize/SharedTiles.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "Plan/Optimize/UnrollAndJam.h"
#include "Plan/Schedule/Kernels.h"
#include "Plan/Schedule/Reuse.h"

namespace gangway {

using namespace ir;

namespace {

constexpr unsigned Warp = 32, TileThreads = 256;
/// Of the 48 KiB that a block may declare; reductions need the rest.
constexpr uint64_t TileBytes = 40 << 10;
constexpr int64_t WidestHalo = 64, TallestHalo = 16;
constexpr unsigned ShortestChunk = 8;
/// With fewer tiles than this, much of a GPU would have none.
constexpr int64_t FewestTiles = 96;

/// Joins the boxes that differ along one axis only. What lies between two elements that the nest
/// loads is in the same array, so it may be fetched too.
void mergeBoxes(std::vector<Stage::Box> &Boxes) {
  for (unsigned Axis : {Tiling::X, Tiling::Y})
    for (size_t Kept = 0; Kept < Boxes.size(); ++Kept)
      for (size_t Other = Boxes.size() - 1; Other > Kept; --Other) {
        const Shift &Fixed = Boxes[Kept][1 - Axis], &Theirs = Boxes[Other][1 - Axis];
        if (Fixed.Least != Theirs.Least || Fixed.Most != Theirs.Most)
          continue;
        Boxes[Kept][Axis].include(Boxes[Other][Axis]);
        Boxes.erase(Boxes.begin() + static_cast<ptrdiff_t>(Other));
      }
}

class TilePlanner {
public:
  TilePlanner(const LoopContext &Within, const HostValues &Values, const KernelPlan &Planned,
              const LoopPlan &Gang)
      : Context(Within), Host(Values), Kernel(Planned), Loop(Gang), B(Within.M, Gang.Loop->Loc),
        Near(Within, Gang), All(Within.Use.of(*Planned.Body)), Cached(cachedArrays(*Gang.Loop)) {}

  std::optional<TiledLoop> run() {
    if (!chooseThreads())
      return std::nullopt;
    chooseAxes();
    if (!stageChunks())
      stageNeighbours();
    if (Tiles.Stages.empty() || !chooseShape())
      return std::nullopt;
    const Expr *IsTooSmall = tooSmall();
    if (!IsTooSmall || constantValue(*IsTooSmall) == 1)
      return std::nullopt;
    Loop.Tiles = std::move(Tiles);
    return TiledLoop{std::move(Loop), Threads, IsTooSmall};
  }

private:
  bool isStated() const { return Loop.Nest.front().Tile || !Cached.empty(); }
  NestedLoop &member(unsigned Axis) { return Loop.Nest[Tiles.Members[Axis]]; }

  bool chooseThreads() {
    const SizeSource &Lanes = Kernel.Launch.Lanes;
    int64_t Count = Lanes.isStated() ? Lanes.Constant.value_or(0) : TileThreads;
    Threads = Count;
    return !Kernel.Launch.Workers.isStated() && Count >= Warp && Count <= 1024 &&
           llvm::isPowerOf2_64(Count) && (!Lanes.isStated() || isStated());
  }

  bool isUnit(const Element &One, const Variable *Counter) {
    std::optional<int64_t> Bytes = Near.slope(One, Counter).constant();
    return Bytes && std::abs(*Bytes) == static_cast<int64_t>(One.Object->Ty->Size);
  }

  /// Whether the lanes would fetch One from far apart, though it lies along memory by Counter.
  bool isTransposed(const Element &One, const Variable *Counter) {
    Polynomial Slope = Near.slope(One, Counters[Tiling::X]);
    return Slope.isValid() && std::abs(Slope.constant().value_or(INT64_MAX)) > 64 &&
           isUnit(One, Counter);
  }

  void chooseAxes() {
    Tiles.Members = {Loop.Fastest};
    Counters[Tiling::X] = member(Tiling::X).Shape.Counter;
    if (Loop.Nest.size() == 1)
      return;
    unsigned Second = Loop.secondFastest();
    for (auto [Number, Member] : llvm::enumerate(Loop.Nest))
      if (llvm::any_of(Near.elements(), [&](const Element &One) {
            return !One.IsStored && isTransposed(One, Member.Shape.Counter);
          }))
        Second = Number;
    Tiles.Members.push_back(Second);
    Counters[Tiling::Y] = member(Tiling::Y).Shape.Counter;
  }

  bool uses(const Element &One, unsigned Axis) const {
    return Counters[Axis] && names(*One.Closed, *Counters[Axis]);
  }

  /// What two independent iterations both read, none of them can write.
  bool isReadByMany(const Expr &Value) const {
    return llvm::any_of(Tiles.Members, [&](unsigned Number) {
      const LoopShape &Shape = Loop.Nest[Number].Shape;
      return !names(Value, *Shape.Counter) && Host.exact(*Shape.TripCount);
    });
  }

  bool isUnchanged(const Element &One) const {
    const Variable *Root = loadedVariable(*One.Root);
    bool IsGuarded = Root && (Root->Restrict || Kernel.Exclusive.contains(Root)) &&
                     !All.WrittenThrough.contains(Root) && !All.WritesUnknown &&
                     !anyExpr(*One.Closed, [](const Expr &E) {
                       return E.Kind == ExprKind::Load && isInMemory(E.operand());
                     });
    return !One.AfterStore || IsGuarded || isReadByMany(*One.Closed);
  }

  /// Its stand-in replaces each lvalue that is spelled like it, so all of those must mean the same.
  bool isStageable(const Element &One) const {
    return One.Closed && One.IsSure && !One.IsStored && isUnchanged(One) &&
           llvm::all_of(Near.elements(), [&](const Element &Other) {
             return !equal(*Other.Object, *One.Object) ||
                    (!Other.IsStored && Other.InLoop == One.InLoop && Other.Closed &&
                     equal(*Other.Closed, *One.Closed) && Other.Windows == One.Windows &&
                     isUnchanged(Other));
           });
  }

  Stage stageFor(const Element &Origin) {
    Stage Result{.Origin = Origin.Closed};
    for (unsigned Axis : {Tiling::Chunk, Tiling::Y, Tiling::X}) {
      Result.Uses[Axis] = uses(Origin, Axis);
      if (Result.Uses[Axis] &&
          (!Result.Uses[Result.FetchedAlong] || !isUnit(Origin, Counters[Result.FetchedAlong]) ||
           isUnit(Origin, Counters[Axis])))
        Result.FetchedAlong = Axis;
    }
    return Result;
  }

  /// The one inner loop, if its trips are the same for all iterations.
  const Stmt *findChunkedLoop() {
    llvm::SmallVector<const Stmt *, 2> Found;
    for (const Stmt *Child : Loop.Nest.back().Loop->Body->Children)
      if (Child->Kind == StmtKind::For && !asWindow(B.M, Context.Use, *Child))
        Found.push_back(Child);
    std::optional<LoopShape> Shape =
        Found.size() == 1 ? uniformShape(Context, Loop, *Found.front()) : std::nullopt;
    if (!Shape || !Shape->Counter->Ty->isInteger() ||
        (Context.Use.of(*Shape->TripCount).readsMemory() && !isReadByMany(*Shape->TripCount) &&
         llvm::any_of(Near.elements(),
                      [](const Element &E) { return !E.IsStored && E.AfterStore; })))
      return nullptr;
    Counters[Tiling::Chunk] = Shape->Counter;
    Tiles.ChunkedShape = *Shape;
    return Found.front();
  }

  /// Tiles only pay if the inner loop then touches no memory but theirs.
  bool stageChunks() {
    const Stmt *Inner = findChunkedLoop();
    Tiling Result = Tiles;
    const Expr *Accumulator = nullptr;
    for (const Element &One : Near.elements()) {
      if (!Inner || One.InLoop != Inner)
        continue;
      if (!One.Closed || !One.IsSure || !One.Windows.empty())
        return false;
      auto IsSame = [&](const Expr *Other) { return equal(*Other, *One.Object); };
      if (!uses(One, Tiling::Chunk)) {
        if (llvm::none_of(Result.Held, [&](const Tiling::Register &R) { return IsSame(R.Object); }))
          Result.Held.push_back({One.Object, One.Closed});
        Accumulator = One.IsStored ? One.Object : Accumulator;
        continue;
      }
      bool IsShared = !uses(One, Tiling::X) || (Counters[Tiling::Y] && !uses(One, Tiling::Y));
      if (!isStageable(One) || !(IsShared || isTransposed(One, Counters[Tiling::Chunk])))
        return false;
      if (llvm::none_of(Result.Stages, [&](const Stage &S) { return IsSame(S.Reads[0].Object); })) {
        Result.Stages.emplace_back(stageFor(One)).Reads.push_back({One.Object});
        Result.Stages.back().Loaded.emplace_back();
      }
    }
    // Two held elements might be one and the same.
    if (Result.Stages.empty() || (Accumulator && Result.Held.size() > 1))
      return false;
    if (Accumulator)
      Result.Held.front().IsStored = true;
    Result.Chunked = Inner;
    Tiles = std::move(Result);
    return true;
  }

  bool join(Stage &Group, const Element &Origin, const Element &One) {
    llvm::SmallVector<const Variable *, 2> Axes;
    for (unsigned Number : Tiles.Members) {
      const LoopShape &Shape = Loop.Nest[Number].Shape;
      if (constantValue(*Shape.Step) != 1 || Shape.Counter->Ty->Size < 4)
        break;
      Axes.push_back(Shape.Counter);
    }
    std::optional<llvm::SmallVector<Shift, 3>> Shifts = Near.shiftsBetween(Origin, One, Axes);
    if (!Shifts)
      return false;
    Stage::Box Own, Wider = Group.Reach;
    llvm::copy(*Shifts, Own.begin());
    for (unsigned Axis : {Tiling::X, Tiling::Y})
      Wider[Axis].include(Own[Axis]);
    if (Wider[Tiling::X].span() > WidestHalo || Wider[Tiling::Y].span() > TallestHalo)
      return false;
    Group.Reach = Wider;
    Group.Reads.push_back({One.Object, Own});
    Group.Loaded.push_back(Own);
    return true;
  }

  void stageNeighbours() {
    Counters[Tiling::Chunk] = nullptr;
    std::vector<std::pair<Element, Stage>> Groups;
    for (const Element &One : Near.elements()) {
      if (One.InLoop || !isStageable(One) ||
          llvm::any_of(Groups, [&](auto &Each) { return join(Each.second, Each.first, One); }))
        continue;
      Element Origin = Near.atFirstTrips(One);
      Stage Group = stageFor(Origin);
      if (join(Group, Origin, One))
        Groups.emplace_back(std::move(Origin), std::move(Group));
    }
    for (auto &[Origin, Group] : Groups) {
      bool IsAsked = Loop.Nest.front().Tile ||
                     llvm::is_contained(Cached, arrayName(*Group.Reads.front().Object));
      bool HasHalo = Group.Reach[Tiling::X].span() > 0 || Group.Reach[Tiling::Y].span() > 0;
      if (!(IsAsked && HasHalo) &&
          !(Counters[Tiling::Y] && isTransposed(Origin, Counters[Tiling::Y])))
        continue;
      mergeBoxes(Group.Loaded);
      Tiles.Stages.push_back(std::move(Group));
    }
  }

  uint64_t bytes() const {
    uint64_t Total = 0;
    for (const Stage &Each : Tiles.Stages)
      Total += Tiles.layoutOf(Loop, Each).elements() * Each.Origin->Ty->Size;
    return Total;
  }

  /// A thread's share is as large as its registers allow, since each load then serves more.
  void chooseBatches() {
    auto IsOnlyAlong = [&](unsigned Axis) {
      return llvm::any_of(
          Tiles.Stages, [&](const Stage &Each) { return Each.Uses[Axis] && !Each.Uses[1 - Axis]; });
    };
    unsigned Weight = weightOf(*Loop.Nest.back().Loop->Body);
    bool IsLight = Weight <= LightBody;
    if (Tiles.Members.size() == 1) {
      member(Tiling::X).Batch = Tiles.Chunked || !IsLight ? 1 : 4;
    } else if (!Tiles.Chunked) {
      member(Tiling::X).Batch = IsLight && Tiles.Stages.front().Origin->Ty->Size <= 4 ? 2 : 1;
      member(Tiling::Y).Batch = 4;
    } else {
      bool IsProduct = IsOnlyAlong(Tiling::X) && IsOnlyAlong(Tiling::Y);
      member(Tiling::X).Batch = !IsProduct ? 1 : IsLight ? 4 : 2;
      member(Tiling::Y).Batch = !IsProduct ? 1 : IsLight ? 8 : 2;
    }
  }

  bool chooseShape() {
    dropUnrollAndJam(Loop);
    member(Tiling::X).Width = Tiles.Members.size() == 1 ? Threads : Warp;
    if (Tiles.Members.size() > 1)
      member(Tiling::Y).Width = Threads / Warp;
    chooseBatches();
    // A gang takes a whole number of the tiles that a clause asks for.
    for (auto [Number, Member] : llvm::enumerate(Loop.Nest)) {
      int64_t Stated = Member.Tile ? constantValue(*Member.Tile).value_or(0) : 1;
      if (Stated < 1 || Stated > 1024 || !llvm::isPowerOf2_64(Stated))
        return false;
      if (llvm::is_contained(Tiles.Members, Number))
        Member.Batch = std::max<unsigned>(Member.Batch, Stated / Member.Width);
    }
    bool IsUniform = llvm::all_of(Tiles.Stages, [](const Stage &Each) { return Each.isUniform(); });
    Tiles.ChunkTrips = IsUniform ? Threads : Loop.batch() > 1 ? 16 : Warp;
    while (bytes() > TileBytes && Tiles.ChunkTrips > ShortestChunk)
      Tiles.ChunkTrips /= 2;
    return bytes() <= TileBytes && Loop.batch() <= 32;
  }

  /// Null if the host cannot tell. What a directive asks for is used for all but the least sizes.
  const Expr *tooSmall() const {
    auto Count = [&](int64_t Number) { return B.integer(B.uint64(), Number); };
    const Expr *Small = B.boolean(false), *Total = Count(1);
    auto Require = [&](const Expr *Trips, int64_t Least) {
      Small = B.binary(Operator::LogicalOr, Small, B.binary(Operator::Less, Trips, Count(Least)));
    };
    for (auto [Number, Member] : llvm::enumerate(Loop.Nest)) {
      const Expr *Trips = Host.estimate(*Member.Shape.TripCount);
      if (!Trips)
        return nullptr;
      if (llvm::is_contained(Tiles.Members, Number))
        Require(Trips, isStated() ? 2 : std::max(2U, Member.Batch * Member.Width * 3 / 4));
      Total = B.binary(Operator::Multiply, Total, Member.spans(B, Trips));
    }
    if (!isStated())
      Require(Total, FewestTiles);
    if (Tiles.Chunked && !isStated()) {
      const Expr *Trips = Host.estimate(*Tiles.ChunkedShape.TripCount);
      if (!Trips)
        return nullptr;
      Require(Trips, Loop.batch() > 1 ? ShortestChunk : Warp);
    }
    return Small;
  }

  const LoopContext &Context;
  const HostValues &Host;
  const KernelPlan &Kernel;
  LoopPlan Loop;
  Builder B;
  ReuseAnalysis Near;
  Uses All;
  std::vector<std::string> Cached;
  Tiling Tiles;
  std::array<const Variable *, 3> Counters{};
  unsigned Threads = 0;
};

} // namespace

std::optional<TiledLoop> planTiles(const LoopContext &Context, const HostValues &Host,
                                   const KernelPlan &Kernel) {
  const LoopPlan *Loop = soleGangLoop(Context, Kernel);
  if (!Loop || Loop->Spread != Split::Threads || Loop->GangChunk || !Kernel.Histograms.empty() ||
      !canJam(Context, *Loop) ||
      anyExpr(*Loop->Loop,
              [](const Expr &E) { return E.Kind == ExprKind::Atomic || E.Does != Effect::None; }) ||
      llvm::any_of(Loop->Nest,
                   [](const NestedLoop &Member) { return !Member.Shape.Counter->Ty->isInteger(); }))
    return std::nullopt;
  return TilePlanner(Context, Host, Kernel, *Loop).run();
}

std::vector<std::string> cachedArrays(const Stmt &Code) {
  std::vector<std::string> Names;
  forEachStmt(Code, [&](const Stmt &Each) { llvm::append_range(Names, Each.Cached); });
  return Names;
}

} // namespace gangway
