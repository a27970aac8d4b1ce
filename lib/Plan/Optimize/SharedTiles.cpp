#include "Plan/Optimize/SharedTiles.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "Plan/Model/Cost.h"
#include "Plan/Schedule/Nests.h"
#include "Plan/Schedule/Products.h"

namespace gangway {

using namespace ir;

namespace {

constexpr unsigned Warp = target::WarpLanes;

/// Joins the boxes that differ along one axis only. What lies between two elements that the nest
/// loads is in the same array, so it may be fetched too.
void mergeBoxes(std::vector<TileBuffer::Box> &Boxes) {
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
  TilePlanner(NestProfile &Nest, const HostValues &Values, const KernelPlan &Planned,
              llvm::ArrayRef<VariablePair> Apart)
      : Context(Nest.Context), Host(Values), Kernel(Planned), Loop(Nest.Loop), Tested(Apart),
        B(Context.M, Loop.Loop->Loc), Near(Nest.reuse()),
        Writes(Context.Aliases->footprintOf(*Planned.Body).withoutScalars().Writes),
        Cached(cachedArrays(*Loop.Loop)), Chosen(Loop) {}

  std::vector<NestParameters> run() {
    Tiles.IsRequested = Loop.Nest.front().Tile || !Cached.empty();
    if (!chooseThreads())
      return {};
    chooseAxes();
    if (!stageStrips())
      stageNeighbours();
    std::vector<NestParameters> Found;
    for (const unsigned Shrinking : {1, 2, 4}) {
      if (Tiles.Buffers.empty() || !chooseShape(Shrinking) ||
          (!Found.empty() && Found.back().copies() == Chosen.copies()))
        continue;
      const Expr *Pays = isLargeEnough();
      if (!Pays || constantValue(*Pays) == 0)
        continue;
      Found.push_back(Chosen);
      Found.back().Tiles = Tiles;
      Found.back().Pays = constantValue(*Pays) ? nullptr : Pays;
    }
    return Found;
  }

private:
  Unrolling &member(unsigned Axis) { return Chosen.Members[Tiles.Members[Axis]]; }

  bool chooseThreads() {
    const SizeSource &Lanes = Kernel.Launch.Lanes;
    if (Kernel.Launch.SizesAreHints && !Tiles.IsRequested) {
      Tiles.Threads = target::TileThreads;
      return true;
    }
    int64_t Count = Lanes.isStated() ? Lanes.Constant.value_or(0) : target::TileThreads;
    Tiles.Threads = Count;
    return !Kernel.Launch.Workers.isStated() && Count >= Warp &&
           Count <= target::MostThreadsInBlock && llvm::isPowerOf2_64(Count) &&
           (!Lanes.isStated() || Tiles.IsRequested);
  }

  bool isUnit(const Element &One, const Variable *Counter) {
    std::optional<int64_t> Bytes = Near.slope(One, Counter).constant();
    return Bytes && std::abs(*Bytes) == static_cast<int64_t>(One.Object->Ty->Size);
  }

  /// Whether the lanes would fetch One from far apart, though it lies along memory by Counter.
  bool isTransposed(const Element &One, const Variable *Counter) {
    Polynomial Slope = Near.slope(One, Counters[Tiling::X]);
    return Slope.isValid() &&
           std::abs(Slope.constant().value_or(INT64_MAX)) > target::WidestStridedBytes &&
           isUnit(One, Counter);
  }

  void chooseAxes() {
    Tiles.Members = {Loop.Fastest};
    Counters[Tiling::X] = Loop.Nest[Tiles.Members[Tiling::X]].Shape.Counter;
    if (Loop.Nest.size() == 1)
      return;
    unsigned Second = Loop.secondFastest();
    for (auto [Number, Member] : llvm::enumerate(Loop.Nest))
      if (llvm::any_of(Near.elements(), [&](const Element &One) {
            return isTransposed(One, Member.Shape.Counter) &&
                   (!One.IsStored || !mustStayInMemory(One).isMaybe());
          }))
        Second = Number;
    Tiles.Members.push_back(Second);
    Counters[Tiling::Y] = Loop.Nest[Tiles.Members[Tiling::Y]].Shape.Counter;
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
    const AliasOracle &Aliases = *Context.Aliases;
    return !One.AfterStore || isReadByMany(*One.Closed) ||
           Aliases.mayFlow(Writes, Aliases.footprintOf(*One.Closed).Reads).isNoGiven(Tested);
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

  /// Whether One's element must stay in memory. It can live in shared memory, while the gang is at
  /// its tile, if every iteration stores to it and reaches it in no other way.
  AliasAnswer mustStayInMemory(const Element &One) const {
    if (!One.IsStored || !One.IsSure || !One.Closed || !firstLike(One).IsSure)
      return AliasAnswer();
    const AliasOracle &Aliases = *Context.Aliases;
    const References Own = Aliases.referencesTo(*One.Object);
    AliasAnswer Must = Aliases.mayFlow(Writes, Aliases.footprintOf(*B.addressOf(One.Closed)).Reads);
    for (const Element &Other : Near.elements())
      if (!equal(*Other.Object, *One.Object))
        Must |= Aliases.mayAlias(Own, Aliases.referencesTo(*Other.Object));
      else if (!Other.Closed || !equal(*Other.Closed, *One.Closed) || !Other.Windows.empty() ||
               Other.InLoop)
        return AliasAnswer();
    return Must;
  }

  /// An iteration's first access that is spelled like One.
  const Element &firstLike(const Element &One) const {
    return *llvm::find_if(Near.elements(),
                          [&](const Element &Other) { return equal(*Other.Object, *One.Object); });
  }

  void stageStores() {
    for (const Element &One : Near.elements()) {
      const auto Serves = [&](const TileBuffer &Each) {
        return equal(*Each.Reads[0].Object, *One.Object);
      };
      if (!isTransposed(One, Counters[Tiling::Y]) || llvm::any_of(Tiles.Buffers, Serves))
        continue;
      const AliasAnswer Must = mustStayInMemory(One);
      if (Must.isMaybe())
        continue;
      Chosen.Conditions.add({Must.conditionsBeyond(Tested)});
      TileBuffer &New = Tiles.Buffers.emplace_back(bufferFor(One));
      New.Reads.push_back({One.Object});
      New.Loaded.emplace_back();
      New.IsFetched = firstLike(One).IsLoaded;
      New.IsWrittenBack = true;
    }
  }

  TileBuffer bufferFor(const Element &Origin) {
    TileBuffer Result{.Origin = Origin.Closed};
    for (unsigned Axis : {Tiling::Strip, Tiling::Y, Tiling::X}) {
      Result.Uses[Axis] = uses(Origin, Axis);
      if (Result.Uses[Axis] &&
          (!Result.Uses[Result.FetchedAlong] || !isUnit(Origin, Counters[Result.FetchedAlong]) ||
           isUnit(Origin, Counters[Axis])))
        Result.FetchedAlong = Axis;
    }
    return Result;
  }

  /// The one inner loop, if its trips are the same for all iterations.
  const Stmt *findStripMinedLoop() {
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
    Counters[Tiling::Strip] = Shape->Counter;
    Tiles.StripMinedShape = *Shape;
    return Found.front();
  }

  /// Tiles only pay if the inner loop then touches no memory but theirs.
  bool stageStrips() {
    const Stmt *Inner = findStripMinedLoop();
    Tiling Result = Tiles;
    const Expr *Accumulator = nullptr;
    for (const Element &One : Near.elements()) {
      if (!Inner || One.InLoop != Inner)
        continue;
      if (!One.Closed || !One.IsSure || !One.Windows.empty())
        return false;
      auto IsSame = [&](const Expr *Other) { return equal(*Other, *One.Object); };
      if (!uses(One, Tiling::Strip)) {
        if (llvm::none_of(Result.Registers,
                          [&](const Tiling::Promoted &R) { return IsSame(R.Object); }))
          Result.Registers.push_back({One.Object, One.Closed});
        Accumulator = One.IsStored ? One.Object : Accumulator;
        continue;
      }
      bool IsShared = !uses(One, Tiling::X) || (Counters[Tiling::Y] && !uses(One, Tiling::Y));
      if (!isStageable(One) || !(IsShared || isTransposed(One, Counters[Tiling::Strip])))
        return false;
      if (llvm::none_of(Result.Buffers,
                        [&](const TileBuffer &S) { return IsSame(S.Reads[0].Object); })) {
        Result.Buffers.emplace_back(bufferFor(One)).Reads.push_back({One.Object});
        Result.Buffers.back().Loaded.emplace_back();
      }
    }
    // Two held elements might be one and the same.
    if (Result.Buffers.empty() || (Accumulator && Result.Registers.size() > 1))
      return false;
    if (Accumulator)
      Result.Registers.front().IsStored = true;
    Result.StripMined = Inner;
    Tiles = std::move(Result);
    return true;
  }

  bool join(TileBuffer &Group, const Element &Origin, const Element &One) {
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
    TileBuffer::Box Own, Wider = Group.Halo;
    llvm::copy(*Shifts, Own.begin());
    for (unsigned Axis : {Tiling::X, Tiling::Y})
      Wider[Axis].include(Own[Axis]);
    if (Wider[Tiling::X].span() > target::WidestHalo ||
        Wider[Tiling::Y].span() > target::TallestHalo)
      return false;
    Group.Halo = Wider;
    Group.Reads.push_back({One.Object, Own});
    Group.Loaded.push_back(Own);
    return true;
  }

  void stageNeighbours() {
    Counters[Tiling::Strip] = nullptr;
    std::vector<std::pair<Element, TileBuffer>> Groups;
    for (const Element &One : Near.elements()) {
      if (One.InLoop || !isStageable(One) ||
          llvm::any_of(Groups, [&](auto &Each) { return join(Each.second, Each.first, One); }))
        continue;
      Element Origin = Near.atFirstTrips(One);
      TileBuffer Group = bufferFor(Origin);
      if (join(Group, Origin, One))
        Groups.emplace_back(std::move(Origin), std::move(Group));
    }
    for (auto &[Origin, Group] : Groups) {
      bool IsAsked = Loop.Nest.front().Tile ||
                     llvm::is_contained(Cached, arrayName(*Group.Reads.front().Object));
      bool HasHalo = Group.Halo[Tiling::X].span() > 0 || Group.Halo[Tiling::Y].span() > 0;
      if (!(IsAsked && HasHalo) &&
          !(Counters[Tiling::Y] && isTransposed(Origin, Counters[Tiling::Y])))
        continue;
      mergeBoxes(Group.Loaded);
      Tiles.Buffers.push_back(std::move(Group));
    }
    if (Counters[Tiling::Y])
      stageStores();
  }

  /// Lays out the buffers for the shape that is chosen so far, and returns their bytes.
  uint64_t layOut() {
    uint64_t Bytes = 0;
    for (TileBuffer &Each : Tiles.Buffers) {
      Each.Axes.clear();
      uint64_t Elements = 1;
      for (unsigned Axis : {Tiling::X, Tiling::Y, Tiling::Strip}) {
        if (!Each.Uses[Axis])
          continue;
        Each.Extents[Axis] = Axis == Tiling::Strip ? Tiles.StripTrips
                                                   : member(Axis).extent() + Each.Halo[Axis].span();
        Elements *= Each.Axes.empty() ? 1 : Each.Extents[Axis];
        Each.Axes.push_back(Axis);
      }
      // A thread reads its neighbours along Y a vector at a time, so those rows must stay aligned.
      const unsigned Innermost = Each.Axes.front();
      const uint64_t Size = Each.Origin->Ty->Size;
      const uint64_t Padding = Innermost == Each.FetchedAlong ? 0
                               : Innermost == Tiling::Y       ? target::VectorBytes
                                                              : target::SharedBankBytes;
      Each.Pitch = Each.Extents[Innermost] + llvm::divideCeil(Padding, Size);
      Bytes += Elements * Each.Pitch * Size;
    }
    return Bytes;
  }

  /// A thread's share is as large as its registers allow, since each load then serves more.
  void chooseFactors() {
    using target::JamFactor;
    const bool IsLight = instructionsIn(Loop.body()) <= target::LightBody;
    if (Tiles.Members.size() == 1) {
      member(Tiling::X).Factor = Tiles.StripMined || !IsLight ? 1 : JamFactor;
    } else if (!Tiles.StripMined) {
      member(Tiling::X).Factor = IsLight && Tiles.Buffers.front().Origin->Ty->Size <= 4 ? 2 : 1;
      member(Tiling::Y).Factor = JamFactor;
    } else if (findProduct(Context, Loop, Tiles.Members[Tiling::X], Tiles.Members[Tiling::Y])
                   .isTwoSided()) {
      member(Tiling::X).Factor = IsLight ? JamFactor : 2;
      member(Tiling::Y).Factor = IsLight ? target::LightJamFactor : 2;
    }
  }

  /// A thread gets Shrinking times fewer iterations than its registers are expected to allow.
  bool chooseShape(unsigned Shrinking) {
    member(Tiling::X).Threads = Tiles.Members.size() == 1 ? Tiles.Threads : Warp;
    if (Tiles.Members.size() > 1)
      member(Tiling::Y).Threads = Tiles.Threads / Warp;
    chooseFactors();
    Unrolling &Last = member(Tiles.Members.size() - 1);
    Last.Factor = std::max(Last.Factor / Shrinking, 1U);
    // A gang takes a whole number of the tiles that a clause asks for.
    for (auto [Number, Member, Own] : llvm::enumerate(Loop.Nest, Chosen.Members)) {
      int64_t Stated = Member.Tile ? constantValue(*Member.Tile).value_or(0) : 1;
      if (Stated < 1 || Stated > target::MostThreadsInBlock || !llvm::isPowerOf2_64(Stated))
        return false;
      if (llvm::is_contained(Tiles.Members, Number))
        Own.Factor = std::max<unsigned>(Own.Factor, Stated / Own.Threads);
    }
    bool IsUniform =
        llvm::all_of(Tiles.Buffers, [](const TileBuffer &Each) { return Each.isUniform(); });
    Tiles.StripTrips = IsUniform ? Tiles.Threads : Chosen.copies() > 1 ? target::JammedStrip : Warp;
    while (layOut() > target::TileBytes && Tiles.StripTrips > target::ShortestStrip)
      Tiles.StripTrips /= 2;
    return layOut() <= target::TileBytes && Chosen.copies() <= target::MostIterationsInTileThread;
  }

  /// Null if the host cannot tell. What a directive asks for is used for all but the least sizes.
  const Expr *isLargeEnough() const {
    auto Count = [&](int64_t Number) { return B.integer(B.uint64(), Number); };
    const Expr *Large = B.boolean(true), *Total = Count(1);
    auto Require = [&](const Expr *Trips, int64_t Least) {
      Large = B.binary(Operator::LogicalAnd, Large,
                       B.binary(Operator::GreaterEqual, Trips, Count(Least)));
    };
    for (auto [Number, Member, Own] : llvm::enumerate(Loop.Nest, Chosen.Members)) {
      const Expr *Trips = Host.estimate(*Member.Shape.TripCount);
      if (!Trips)
        return nullptr;
      if (llvm::is_contained(Tiles.Members, Number))
        Require(Trips, Tiles.IsRequested ? 2 : std::max(2U, Own.extent() * 3 / 4));
      Total = B.binary(Operator::Multiply, Total, Own.tilesIn(B, Trips));
    }
    if (!Tiles.IsRequested)
      Require(Total, target::FewestTiles);
    if (Tiles.StripMined && !Tiles.IsRequested) {
      const Expr *Trips = Host.estimate(*Tiles.StripMinedShape.TripCount);
      if (!Trips)
        return nullptr;
      Require(Trips, Chosen.copies() > 1 ? target::ShortestStrip : Warp);
    }
    return Large;
  }

  const LoopContext &Context;
  const HostValues &Host;
  const KernelPlan &Kernel;
  const LoopPlan &Loop;
  llvm::ArrayRef<VariablePair> Tested;
  Builder B;
  ReuseAnalysis &Near;
  References Writes;
  std::vector<std::string> Cached;
  NestParameters Chosen;
  Tiling Tiles;
  std::array<const Variable *, 3> Counters{};
};

} // namespace

std::vector<NestParameters> proposeSharedTiles(NestProfile &Nest, const HostValues &Host,
                                               const KernelPlan &Kernel,
                                               llvm::ArrayRef<VariablePair> Tested) {
  return TilePlanner(Nest, Host, Kernel, Tested).run();
}

} // namespace gangway
