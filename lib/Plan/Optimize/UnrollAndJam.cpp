#include "Plan/Optimize/UnrollAndJam.h"

#include "Analysis/Loops/Reductions.h"
#include "Analysis/Loops/Strides.h"
#include "IR/Effects.h"
#include "IR/Walk.h"
#include "Plan/Schedule/Reuse.h"

namespace gangway {

using namespace ir;

namespace {

/// A longer body has enough of its own to overlap, and its copies would cost registers.
constexpr unsigned HeaviestBody = 200;
/// A thread with this many bytes of loads in flight keeps memory busy.
constexpr uint64_t BytesInFlight = 64;
constexpr uint64_t PackBytes = 16;
constexpr unsigned RowsInBatch = 4;
/// Any GPU has a thread for each iteration of a loop this short.
constexpr uint64_t MostThreadsAtOnce = 1 << 15;

unsigned weightOf(const Expr &Value, bool InSubscript) {
  bool IsArithmetic = Value.Op == Operator::Add || Value.Op == Operator::Subtract ||
                      Value.Op == Operator::Multiply || Value.Kind == ExprKind::Cast;
  unsigned Weight = Value.Kind == ExprKind::Builtin                        ? 16
                    : Value.Kind == ExprKind::Index                        ? 2
                    : Value.Operands.empty() || loadedVariable(Value)      ? 0
                    : IsArithmetic && InSubscript && Value.Ty->isInteger() ? 0
                                                                           : 1;
  for (auto [Number, Operand] : llvm::enumerate(Value.Operands))
    Weight += weightOf(*Operand, InSubscript || (Value.Kind == ExprKind::Index && Number == 1));
  return Weight;
}

bool isPlain(const Stmt &Body) {
  if (may(Body, May::Print | May::UseHeap | May::BeVolatile | May::Call))
    return false;
  return !anyStmt(Body, [](const Stmt &S) {
    if (S.Kind == StmtKind::Declare)
      return S.Count || !S.Var->Ty->isScalar();
    return S.Kind != StmtKind::Block && S.Kind != StmtKind::Evaluate && S.Kind != StmtKind::If &&
           S.Kind != StmtKind::For && S.Kind != StmtKind::Comment;
  });
}

/// The copies share each accumulator, so every update of it must be one statement.
bool hasPlainVariables(const LoopContext &Context, const LoopPlan &Loop) {
  auto IsScalar = [](const PrivateItem &Item) {
    return !Item.Length && Item.Object->Ty->isScalar();
  };
  return llvm::all_of(Loop.Privates,
                      [&](const PrivatePlan &P) {
                        return IsScalar(P.Item) && P.How == PrivatePlan::Kind::Fresh;
                      }) &&
         llvm::all_of(Loop.Reductions, [&](const ReductionPlan &R) {
           return IsScalar(R.Item) && inferReduction(Context.Use, *R.Item.Object, *Loop.Loop->Body);
         });
}

class UnrollAndJamPlanner {
public:
  UnrollAndJamPlanner(const LoopContext &Within, LoopPlan &Planned)
      : Context(Within), Loop(Planned), Body(*Planned.Nest.back().Loop->Body),
        Fastest(Planned.Nest[Planned.Fastest]), Along(stridesAlong(Fastest)),
        Near(Within, Planned) {}

  void run() {
    llvm::SmallVector<const Stmt *, 4> Inner = outermostLoops(Body);
    bool AreUniform =
        llvm::all_of(Inner, [&](const Stmt *S) { return uniformShape(Context, Loop, *S); });
    if (Loop.Nest.size() == 1) {
      if (Inner.empty())
        batchStream();
      else if (AreUniform && Inner.size() == 1)
        batchFilter(*Inner.front());
      return;
    }
    NestedLoop &Second = Loop.Nest[Loop.secondFastest()];
    if (!Loop.Gang || Second.Shape.MostTrips < 2 * RowsInBatch || !AreUniform ||
        (!Inner.empty() && batchProducts(Second)))
      return;
    if (llvm::none_of(Near.elements(), [](const Element &One) { return One.InLoop; }) &&
        llvm::any_of(Near.elements(), [](const Element &One) { return One.IsSure; }) &&
        !batchTransposition(Second))
      batchRows(Second);
  }

private:
  std::vector<StridedAccess> stridesAlong(const NestedLoop &Member) const {
    return analyzeStrides(Context.M, Context.Use, *Member.Loop, Member.Shape);
  }

  static bool loads(llvm::ArrayRef<StridedAccess> Accesses, Stride Step) {
    return llvm::any_of(Accesses,
                        [&](const StridedAccess &A) { return A.Step == Step && !A.IsWrite; });
  }

  /// Whether the thread can load or store Object for neighbouring iterations at once.
  bool isPackable(const Expr &Object) {
    bool IsSure = false;
    for (const Element &One : Near.elements()) {
      if (!equal(*One.Object, Object))
        continue;
      if (!One.Closed || !equal(*One.Closed, Object) || (One.IsStored && !One.IsSure) ||
          Near.slope(One, Fastest.Shape.Counter).constant() != Object.Ty->Size)
        return false;
      IsSure |= One.IsSure;
    }
    return IsSure && !anyExpr(Body, [&](const Expr &E) {
             return E.Kind == ExprKind::Atomic && equal(E.operand(), Object);
           });
  }

  /// Neighbouring iterations in one thread would make the lanes of any other access lie apart.
  std::vector<const Expr *> findPacked() {
    std::vector<const Expr *> Packed;
    for (const StridedAccess &Access : Along) {
      if (Access.Step == Stride::Invariant || Access.Step == Stride::Irregular ||
          llvm::any_of(Packed, [&](const Expr *Known) { return equal(*Known, *Access.Object); }))
        continue;
      if (!isPackable(*Access.Object))
        return {};
      Packed.insert(Access.IsWrite ? Packed.begin() : Packed.end(), Access.Object);
    }
    return Packed;
  }

  void packStream() {
    // A sparse row is short, and starts anywhere.
    if (constantValue(*Fastest.Shape.Step) != 1 || Near.sharesAlong(Fastest.Shape.Counter) ||
        (!Loop.Gang && Context.Use.of(*Fastest.Shape.TripCount).readsMemory()))
      return;
    std::vector<const Expr *> Packed = findPacked();
    uint64_t Size = PackBytes;
    for (const Expr *Object : Packed)
      Size = std::min(Size, PackBytes / Object->Ty->Size);
    while (Size * gangway::weightOf(Body) > 2 * HeaviestBody)
      Size /= 2;
    if (Packed.empty() || Size < 2)
      return;
    // Only a thread that goes round its loop again and again needs several packs in flight.
    bool Repeats = !Loop.Gang || !Loop.Reductions.empty() || loads(Along, Stride::Irregular) ||
                   Context.Use.of(Body).Atomic;
    Fastest.Pack = Size;
    Fastest.Batch = Repeats ? std::max<uint64_t>(Size, Fastest.Batch) : Size;
    if (Repeats && Size <= 4 && Fastest.Batch * bytesLoaded() < BytesInFlight)
      Fastest.Batch *= 2;
    Loop.Packed = std::move(Packed);
  }

  uint64_t bytesLoaded() const {
    uint64_t Bytes = 0;
    for (const StridedAccess &Access : Along)
      Bytes += Access.IsWrite || Access.Step == Stride::Invariant ? 0 : Access.Object->Ty->Size;
    return Bytes;
  }

  void batchStream() {
    if (loads(Along, Stride::Small) ||
        llvm::all_of(Along, [](const StridedAccess &A) { return A.Step == Stride::Invariant; }))
      return;
    Fastest.Batch = std::clamp<uint64_t>(
        llvm::bit_floor(BytesInFlight / std::max<uint64_t>(bytesLoaded(), 1)), 1, 4);
    if (Fastest.Batch > 1)
      packStream();
  }

  /// As in a convolution, where one load of a weight serves the whole batch.
  void batchFilter(const Stmt &Inner) {
    std::vector<StridedAccess> Within = stridesAlong({&Inner, *uniformShape(Context, Loop, Inner)});
    bool Shares = llvm::any_of(Along, [](const StridedAccess &A) {
      return A.Depth > 0 && !A.IsWrite && A.Step == Stride::Invariant;
    });
    if (Shares && Loop.Gang && !loads(Along, Stride::Small) && !loads(Within, Stride::Large) &&
        gangway::weightOf(Body) <= LightBody / 2)
      Fastest.Batch = 4;
  }

  /// A warp takes a patch, so that both sides use whole memory sectors.
  bool batchTransposition(NestedLoop &Second) {
    if (!loads(Along, Stride::Large) || !loads(stridesAlong(Second), Stride::Unit))
      return false;
    Fastest.Width = 8;
    Fastest.Batch = 4;
    Second.Width = 32;
    return true;
  }

  /// A thread takes neighbouring rows, or planes if only those share their loads.
  void batchRows(NestedLoop &Second) {
    NestedLoop *Sharing = nullptr;
    for (NestedLoop &Member : Loop.Nest)
      if (&Member != &Fastest && Member.Shape.MostTrips >= 2 * RowsInBatch &&
          Near.sharesAlong(Member.Shape.Counter))
        Sharing = &Member;
    uint64_t Bytes = 0;
    for (const Element &One : Near.elements()) {
      uint64_t Own = One.IsStored || One.Object->Ty->isPointer() ? 0 : One.Object->Ty->Size;
      for (const Window &Each : One.Windows)
        Own *= Each.trips();
      Bytes += Own;
    }
    if (Bytes > (Sharing ? 8 * BytesInFlight : BytesInFlight))
      return;
    NestedLoop &Rows = Sharing ? *Sharing : Second;
    bool IsLight = Bytes <= BytesInFlight && Rows.Shape.MostTrips >= 64;
    Rows.Batch = IsLight ? 2 * RowsInBatch : RowsInBatch;
    Rows.Scatters = !Sharing;
    // An interior loop starts at 1, which would make each warp straddle a line of memory.
    int64_t First = constantValue(*Fastest.Shape.First).value_or(-1);
    if (First > 0 && constantValue(*Fastest.Shape.Step) == 1 &&
        Fastest.Shape.MostTrips >= ShortestAlignedRow)
      Fastest.Lead = First % 32;
  }

  /// As in a matrix product, where a row's loads serve every column and a column's every row.
  bool batchProducts(NestedLoop &Second) {
    std::vector<StridedAccess> Across = stridesAlong(Second);
    auto IsReused = [&](llvm::ArrayRef<StridedAccess> Here, llvm::ArrayRef<StridedAccess> Other,
                        unsigned Depth) {
      return llvm::any_of(Here, [&](const StridedAccess &A) {
        return A.Depth > Depth && !A.IsWrite && A.Step == Stride::Invariant &&
               llvm::any_of(Other, [&](const StridedAccess &B) {
                 return B.Object == A.Object && B.Step != Stride::Invariant;
               });
      });
    };
    unsigned Last = Loop.Nest.size() - 1;
    if (!IsReused(Across, Along, Last - Loop.secondFastest()))
      return false;
    Second.Batch = RowsInBatch;
    if (IsReused(Along, Across, Last - Loop.Fastest) && Fastest.Shape.MostTrips >= 128) {
      Fastest.Width = 32;
      Fastest.Batch = 4;
      Second.Width = 8;
      Second.Batch = 2 * RowsInBatch;
    }
    return true;
  }

  const LoopContext &Context;
  LoopPlan &Loop;
  const Stmt &Body;
  NestedLoop &Fastest;
  std::vector<StridedAccess> Along;
  ReuseAnalysis Near;
};

} // namespace

unsigned weightOf(const Stmt &Body) {
  unsigned Weight = 0;
  forEachStmt(Body, [&](const Stmt &Each) {
    for (const Expr *Part : expressionsOf(Each))
      Weight += weightOf(*Part, /*InSubscript=*/false);
  });
  return Weight;
}

bool canJam(const LoopContext &Context, const LoopPlan &Loop) {
  const Stmt &Body = *Loop.Loop->Body;
  return weightOf(Body) <= HeaviestBody && isPlain(Body) && hasPlainVariables(Context, Loop);
}

std::optional<LoopShape> uniformShape(const LoopContext &Context, const LoopPlan &Loop,
                                      const Stmt &Inner) {
  std::optional<LoopShape> Shape =
      llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, Inner));
  const Uses &Outer = Context.Use.ofFinal(*Loop.Loop);
  auto Varies = [&](const Expr *Bound) {
    return anyExpr(*Bound, [&](const Expr &E) { return E.Var && Outer.Written.contains(E.Var); });
  };
  if (!Shape || llvm::any_of(std::array{Shape->First, Shape->Step, Shape->TripCount}, Varies))
    return std::nullopt;
  return Shape;
}

void dropUnrollAndJam(LoopPlan &Loop) {
  for (NestedLoop &Member : Loop.Nest)
    Member = {.Loop = Member.Loop, .Shape = Member.Shape, .Tile = Member.Tile};
  Loop.Packed.clear();
}

void planUnrollAndJam(const LoopContext &Context, Schedule &Loops) {
  for (auto &[Statement, Loop] : Loops.Loops) {
    dropUnrollAndJam(Loop);
    uint64_t Trips = 1;
    for (const NestedLoop &Member : Loop.Nest)
      Trips = llvm::SaturatingMultiply(Trips, Member.Shape.MostTrips);
    bool IsStated = Loop.GangChunk || (Statement->Acc && !Statement->Acc->Tile.empty());
    if (Context.Options.Batch && Loop.Spread == Split::Threads && !IsStated &&
        Trips > (Loop.Gang ? MostThreadsAtOnce : 256) && canJam(Context, Loop))
      UnrollAndJamPlanner(Context, Loop).run();
  }
}

} // namespace gangway
