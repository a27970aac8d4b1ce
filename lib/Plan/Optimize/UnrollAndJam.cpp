#include "Plan/Optimize/UnrollAndJam.h"

#include "Analysis/Loops/Reductions.h"
#include "IR/Walk.h"
#include "Plan/Model/Cost.h"
#include "Plan/Schedule/Nests.h"
#include "Plan/Schedule/Products.h"

namespace gangway {

using namespace ir;
using target::JamFactor;
using target::LightJamFactor;

namespace {

bool isPlain(const Stmt &Body) {
  if (may(Body, May::Print | May::UseHeap | May::BeVolatile | May::Call))
    return false;
  return !anyStmt(Body, [](const Stmt &S) {
    if (S.Kind == StmtKind::Declare)
      return S.Count || !S.Var->Ty->isScalar();
    return !llvm::is_contained(
        {StmtKind::Block, StmtKind::Evaluate, StmtKind::If, StmtKind::For, StmtKind::Comment},
        S.Kind);
  });
}

class JamProposer {
public:
  explicit JamProposer(NestProfile &Profile)
      : Nest(Profile), Context(Profile.Context), Loop(Profile.Loop), Along(Profile.alongLanes()) {}

  std::vector<NestParameters> Found;

  void run() {
    const llvm::SmallVector<const Stmt *, 4> Inner = outermostLoops(Loop.body());
    if (!llvm::all_of(Inner, [&](const Stmt *S) { return uniformShape(Context, Loop, *S); }))
      return;
    if (Loop.Nest.size() == 1) {
      if (Inner.empty())
        proposeStream();
      else if (Inner.size() == 1)
        proposeFilter(*Inner.front());
      return;
    }
    const unsigned Second = Loop.secondFastest();
    if (!Loop.Gang || !hasRows(Second))
      return;
    if (!Inner.empty())
      proposeProduct(Second);
    const std::vector<Element> &Elements = Nest.reuse().elements();
    if (!Found.empty() || llvm::any_of(Elements, [](const Element &One) { return One.InLoop; }) ||
        llvm::none_of(Elements, [](const Element &One) { return One.IsSure; }))
      return;
    if (loadsWith(Along, Stride::Large) && loadsWith(Nest.along(Second), Stride::Unit))
      proposeTransposition(Second);
    else
      proposeRows(Second);
  }

private:
  llvm::SmallVectorImpl<Unrolling> &propose() { return Found.emplace_back(Loop).Members; }
  const LoopShape &shape(unsigned Member) const { return Loop.Nest[Member].Shape; }
  bool hasRows(unsigned Member) const { return shape(Member).MostTrips >= uint64_t{2} * JamFactor; }

  void proposeStream() {
    // The copies would take turns at their stores, which keeps those to one record apart.
    const auto StoresPart = [](const StridedAccess &A) {
      return A.IsWrite && A.Step == Stride::Small;
    };
    if (loadsWith(Along, Stride::Small) || llvm::count_if(Along, StoresPart) > 1 ||
        llvm::all_of(Along, [](const StridedAccess &A) { return A.Step == Stride::Invariant; }))
      return;
    const uint64_t Factor =
        llvm::bit_floor(target::BytesInFlight / std::max<uint64_t>(bytesLoaded(Along), 1));
    if (Factor > 1)
      propose().front().Factor = std::min<uint64_t>(Factor, JamFactor);
  }

  /// As in a convolution, where one load of a weight serves all the copies.
  void proposeFilter(const Stmt &Inner) {
    const std::vector<StridedAccess> Within =
        analyzeStrides(Context.M, Context.Use, Inner, *uniformShape(Context, Loop, Inner));
    const bool Shares = llvm::any_of(Along, [](const StridedAccess &A) {
      return A.Depth > 0 && !A.IsWrite && A.Step == Stride::Invariant;
    });
    if (Shares && Loop.Gang && !loadsWith(Along, Stride::Small) &&
        !loadsWith(Within, Stride::Large) && instructionsIn(Loop.body()) <= target::LightBody / 2)
      propose().front().Factor = JamFactor;
  }

  /// A warp takes a rectangle, so that both sides use whole memory sectors.
  void proposeTransposition(unsigned Second) {
    llvm::SmallVectorImpl<Unrolling> &Members = propose();
    Members[Loop.Fastest] = {.Factor = JamFactor, .Threads = target::TranspositionLanes};
    Members[Second].Threads = target::GridThreads / target::TranspositionLanes;
  }

  /// A gang takes several rows, which share their loads in the cache and cost no registers. A
  /// thread takes two planes.
  void proposeWideStencil(unsigned Planes, unsigned Rows) {
    llvm::SmallVectorImpl<Unrolling> &Members = propose();
    Members[Loop.Fastest].Threads = target::WarpLanes;
    Members[Rows].Threads = target::GridThreads / target::WarpLanes;
    Members[Planes].Factor = 2;
  }

  /// A thread takes neighbouring rows, or planes if only those share their loads.
  void proposeRows(unsigned Second) {
    llvm::SmallVector<unsigned, 2> AllSharing;
    for (unsigned Member = 0; Member < Loop.Nest.size(); ++Member)
      if (Member != Loop.Fastest && hasRows(Member) &&
          Nest.reuse().sharesAlong(Nest.counter(Member)))
        AllSharing.push_back(Member);
    const std::optional<unsigned> Sharing =
        AllSharing.empty() ? std::nullopt : std::optional(AllSharing.back());
    uint64_t Bytes = 0, Stores = 0;
    for (const Element &One : Nest.reuse().elements()) {
      uint64_t Times = 1;
      for (const Window &Each : One.Windows)
        Times *= Each.trips();
      if (One.IsStored)
        Stores += Times;
      else if (!One.Object->Ty->isPointer())
        Bytes += Times * One.Object->Ty->Size;
    }
    if (Bytes > (Sharing ? target::MostStencilBytes : target::BytesInFlight))
      return;
    if (AllSharing.size() == 2 && Stores != 0 && Bytes / Stores > target::MostNarrowStencilBytes)
      return proposeWideStencil(AllSharing[0], AllSharing[1]);
    const unsigned Rows = Sharing.value_or(Second);
    llvm::SmallVectorImpl<Unrolling> &Members = propose();
    Members[Rows] = {.Factor = JamFactor, .IsCyclicForShortRows = !Sharing};
    // An interior loop starts at 1, which would make each warp straddle a line of memory.
    const LoopShape &Lanes = shape(Loop.Fastest);
    if (const std::optional<int64_t> First = constantValue(*Lanes.First);
        First && constantValue(*Lanes.Step) == 1 && Lanes.MostTrips >= target::WarpLanes)
      Members[Loop.Fastest].Padding =
          llvm::mod(*First + shiftOfStores(*Lanes.Counter), target::WarpLanes);
    if (Bytes <= target::BytesInFlight && shape(Rows).MostTrips >= target::FewestLightJamRows)
      Found.emplace_back(NestParameters(Found.back())).Members[Rows].Factor = LightJamFactor;
  }

  /// The constant in the subscript of the first store that Counter steps through: -1 for `a[i -
  /// 1]`.
  int64_t shiftOfStores(const Variable &Counter) const {
    for (const Element &One : Nest.reuse().elements())
      if (const auto Size = static_cast<int64_t>(One.Object->Ty->Size);
          One.IsStored && One.Closed && Nest.reuse().slope(One, &Counter).constant() == Size)
        return One.Offset.constantTerm() / Size;
    return 0;
  }

  /// As in a matrix product, where a row's loads serve every column and a column's every row.
  void proposeProduct(unsigned Second) {
    const Product Shared = findProduct(Context, Loop, Loop.Fastest, Second);
    if (!Shared.SharesAlongY)
      return;
    propose()[Second].Factor = JamFactor;
    if (!Shared.SharesAlongX || shape(Loop.Fastest).MostTrips < target::FewestJammedColumns)
      return;
    llvm::SmallVectorImpl<Unrolling> &Members = propose();
    Members[Loop.Fastest] = {.Factor = JamFactor, .Threads = target::WarpLanes};
    Members[Second] = {.Factor = LightJamFactor,
                       .Threads = target::GridThreads / target::WarpLanes};
  }

  NestProfile &Nest;
  const LoopContext &Context;
  const LoopPlan &Loop;
  llvm::ArrayRef<StridedAccess> Along;
};

} // namespace

bool canJam(const LoopContext &Context, const LoopPlan &Loop, const Candidate &Base) {
  const Stmt &Body = *Loop.Loop->Body;
  const auto IsScalar = [](const PrivateItem &Item) {
    return !Item.Length && Item.Object->Ty->isScalar();
  };
  // The copies share each accumulator, so every update of it must be one statement.
  return instructionsIn(Body) <= target::HeaviestJammedBody && isPlain(Body) &&
         llvm::all_of(Loop.Privates,
                      [&](const PrivatePlan &P) {
                        return IsScalar(P.Item) && P.How == PrivatePlan::Kind::Fresh;
                      }) &&
         llvm::all_of(Loop.Reductions, [&](const ReductionPlan &R) {
           return Base.replaces(R.Item) ||
                  (IsScalar(R.Item) && inferReduction(Context.Use, *R.Item.Object, Body));
         });
}

std::vector<NestParameters> proposeUnrollAndJam(NestProfile &Nest) {
  const LoopPlan &Loop = Nest.Loop;
  uint64_t Trips = 1;
  for (const NestedLoop &Member : Loop.Nest)
    Trips = llvm::SaturatingMultiply(Trips, Member.Shape.MostTrips);
  const bool IsStated = Loop.GangChunk || (Loop.Loop->Acc && !Loop.Loop->Acc->Tile.empty());
  if (IsStated ||
      Trips <= (Loop.Gang ? target::MostUnjammedGangTrips : target::MostUnjammedLaneTrips))
    return {};
  JamProposer Proposer(Nest);
  Proposer.run();
  return std::move(Proposer.Found);
}

} // namespace gangway
