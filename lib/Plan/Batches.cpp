#include "Plan/Batches.h"

#include "Analysis/Reductions.h"
#include "Analysis/Strides.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// A longer body has enough of its own to overlap, and its copies would cost registers.
constexpr unsigned LargestBody = 260;
/// A thread with this many bytes of loads in flight keeps memory busy.
constexpr uint64_t BytesInFlight = 64;
constexpr unsigned RowsInBatch = 4;
/// Any GPU has a thread for each iteration of a loop this short.
constexpr uint64_t MostThreadsAtOnce = 1 << 15;

bool isSmallAndPlain(const LoopContext &Context, const Stmt &Body) {
  unsigned Nodes = 0;
  bool Calls = false;
  forEachExpr(Body, [&](const Expr &E) {
    Nodes += E.Kind == ExprKind::Builtin ? 16 : 1;
    Calls |= E.Kind == ExprKind::Call || E.Kind == ExprKind::IndirectCall;
  });
  Uses All = Context.Use.of(Body);
  return Nodes <= LargestBody && !Calls && !All.Prints && !All.UsesHeap && !All.Volatile &&
         !anyStmt(Body, [](const Stmt &S) {
           if (S.Kind == StmtKind::Declare)
             return S.Count || !S.Var->Ty->isScalar();
           return S.Kind != StmtKind::Block && S.Kind != StmtKind::Evaluate &&
                  S.Kind != StmtKind::If && S.Kind != StmtKind::For && S.Kind != StmtKind::Comment;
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

/// Whether Inner runs the same trips in every iteration of Loop.
bool isUniform(const LoopContext &Context, const LoopPlan &Loop, const Stmt &Inner) {
  std::optional<LoopShape> Shape =
      llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, Inner));
  Uses Outer = Context.Use.of(*Loop.Loop);
  return Shape && llvm::none_of(std::array{Shape->First, Shape->TripCount}, [&](const Expr *Bound) {
           return anyExpr(*Bound,
                          [&](const Expr &E) { return E.Var && Outer.Written.contains(E.Var); });
         });
}

class BatchPlanner {
public:
  BatchPlanner(const LoopContext &Within, LoopPlan &Planned)
      : Context(Within), Loop(Planned), Body(*Planned.Nest.back().Loop->Body),
        Fastest(Planned.Nest[Planned.Fastest]), Along(stridesAlong(Fastest)) {}

  void run() {
    uint64_t Trips = 1;
    for (const NestedLoop &Member : Loop.Nest)
      Trips = llvm::SaturatingMultiply(Trips, Member.Shape.MostTrips);
    if (Trips <= (Loop.Gang ? MostThreadsAtOnce : 1024))
      return;
    llvm::SmallVector<const Stmt *, 4> Inner = outermostLoops(Body);
    if (Loop.Nest.size() == 1) {
      if (Inner.empty())
        batchStream();
      return;
    }
    if (!Loop.Gang)
      return;
    NestedLoop &Second = Loop.Nest[Loop.secondFastest()];
    if (Second.Shape.MostTrips < 2 * RowsInBatch)
      return;
    if (Inner.empty())
      batchRows(Second);
    else if (llvm::all_of(Inner, [&](const Stmt *S) { return isUniform(Context, Loop, *S); }))
      batchProducts(Second);
  }

private:
  std::vector<StridedAccess> stridesAlong(const NestedLoop &Member) const {
    return analyzeStrides(Context.M, Context.Use, *Member.Loop, Member.Shape);
  }

  static bool has(llvm::ArrayRef<StridedAccess> Accesses, Stride Step, bool IsWrite) {
    return llvm::any_of(
        Accesses, [&](const StridedAccess &A) { return A.Step == Step && A.IsWrite == IsWrite; });
  }

  /// The copies of a branch run one after another, so only what is outside branches overlaps.
  bool isUnconditional(const StridedAccess &Access) const {
    return llvm::any_of(Body.Children, [&](const Stmt *Child) {
      return llvm::any_of(expressionsOf(*Child), [&](const Expr *Part) {
        return anyExpr(*Part, [&](const Expr &E) { return &E == Access.Object; });
      });
    });
  }

  void batchStream() {
    if (has(Along, Stride::Small, false))
      return;
    uint64_t Bytes = 0;
    bool Overlaps = false;
    for (const StridedAccess &Access : Along) {
      if (Access.Step == Stride::Invariant)
        continue;
      Bytes += Access.IsWrite ? 0 : Access.Object->Ty->Size;
      Overlaps |= isUnconditional(Access);
    }
    if (Overlaps)
      Fastest.Batch =
          std::clamp<uint64_t>(llvm::bit_floor(BytesInFlight / std::max<uint64_t>(Bytes, 1)), 1, 4);
  }

  void batchRows(NestedLoop &Second) {
    if (llvm::none_of(Along, [&](const StridedAccess &A) { return isUnconditional(A); }))
      return;
    // A transposition: a warp takes a patch, so that both sides use whole memory sectors.
    if (has(Along, Stride::Large, false) && has(stridesAlong(Second), Stride::Unit, false)) {
      Fastest.Width = 8;
      Fastest.Batch = 4;
      Second.Width = 32;
      return;
    }
    bool IsLight = Along.size() <= 8 && Second.Shape.MostTrips >= 64;
    Second.Batch = IsLight ? 2 * RowsInBatch : RowsInBatch;
    // An interior loop starts at 1, which would make each warp straddle a line of memory.
    int64_t First = constantValue(*Fastest.Shape.First).value_or(-1);
    if (First > 0 && constantValue(*Fastest.Shape.Step) == 1 &&
        Fastest.Shape.MostTrips >= ShortestAlignedRow)
      Fastest.Lead = First % 32;
  }

  /// As in a matrix product, where a row's loads serve every column and a column's every row.
  void batchProducts(NestedLoop &Second) {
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
      return;
    Second.Batch = RowsInBatch;
    if (IsReused(Along, Across, Last - Loop.Fastest) && Fastest.Shape.MostTrips >= 128) {
      Fastest.Width = 32;
      Fastest.Batch = 4;
      Second.Width = 8;
      Second.Batch = 2 * RowsInBatch;
    }
  }

  const LoopContext &Context;
  LoopPlan &Loop;
  const Stmt &Body;
  NestedLoop &Fastest;
  std::vector<StridedAccess> Along;
};

} // namespace

void planBatches(const LoopContext &Context, Schedule &Loops) {
  if (!Context.Options.Batch)
    return;
  for (auto &[Statement, Loop] : Loops.Loops) {
    bool IsStated = Loop.GangChunk || (Statement->Acc && !Statement->Acc->Tile.empty());
    if (Loop.Spread == Split::Threads && !IsStated && hasPlainVariables(Context, Loop) &&
        isSmallAndPlain(Context, *Statement->Body))
      BatchPlanner(Context, Loop).run();
  }
}

} // namespace gangway
