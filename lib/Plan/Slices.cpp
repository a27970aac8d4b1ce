#include "Plan/Slices.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "Plan/Kernels.h"
#include "Plan/Lanes.h"
#include "Plan/Neighbours.h"
#include "Plan/Operators.h"
#include "llvm/ADT/SetOperations.h"

namespace gangway {

using namespace ir;

namespace {

/// How finely to slice, where a slice goes to a single thread and where it goes to a worker.
struct Grain {
  int64_t FewOuterTrips; ///< With fewer, slicing pays.
  int64_t Slices;        ///< In all: enough to fill a large GPU twice over.
  int64_t Shortest;      ///< In iterations.
};
constexpr Grain ForThreads{1 << 17, 1 << 19, 32}, ForWorkers{1 << 10, 1 << 13, 4096};
/// A loop that does not stream through memory is busy with far fewer threads.
constexpr int64_t FewBusyThreads = 1 << 14;
/// Less work than this is over before a second kernel could start.
constexpr int64_t LeastIterations = 1 << 21;

bool countsByOne(const LoopShape &Shape) {
  return Shape.Counter->Ty->isInteger() && constantValue(*Shape.Step) == 1;
}

class Slicer {
public:
  Slicer(LoopClassifier &Classifier, HostValues &Values, const LoopPlan &Gang, const LoopPlan &Long)
      : Loops(Classifier), Context(Classifier.Context), Host(Values), Outer(Gang),
        Inner(*Long.Loop), Facts(Classifier.factsOf(Inner)), B(Context.M, Inner.Loc),
        Fine(Long.isPartitioned() ? ForWorkers : ForThreads), InThread(!Long.isPartitioned()),
        Siblings(Gang.Nest.back().Loop->Body->Children),
        Position(llvm::find(Siblings, &Inner) - Siblings.begin()) {}

  std::optional<SlicedNest> run() {
    if (Position == Siblings.size() || !isSliceable() || !canRepeatPrefix() || !count())
      return std::nullopt;
    for (const ReductionPlan &Each : Facts.Reductions)
      Result.Partials.insert(B.temporary(arrayName(*Each.Item.Object) + "_of_slices",
                                         B.M.arrayType(Each.Item.Object->Ty, Fine.Slices)));
    Result.Slices = runSlices();
    if (!Facts.Reductions.empty() || Position + 1 < Siblings.size())
      Result.Totals = addUpSlices();
    return Result;
  }

private:
  // Whether it can be done.

  bool isOwnedByIteration(const Variable *Var) const {
    return Context.Use.of(*Outer.Loop).Declared.contains(Var) ||
           llvm::any_of(Outer.Privates,
                        [&](const PrivatePlan &P) { return plainVariable(*P.Item.Object) == Var; });
  }

  /// Without a directive, only a loop that streams through memory is worth two more kernels.
  bool streams() const {
    llvm::SmallPtrSet<const Expr *, 8> Common = movingIn(Context, Inner, *Facts.Shape);
    for (const NestedLoop &Member : Outer.Nest)
      llvm::set_intersect(Common, movingIn(Context, *Member.Loop, Member.Shape));
    return !Common.empty();
  }

  bool isSliceable() const {
    auto IsFresh = [](const PrivatePlan &P) { return P.How == PrivatePlan::Kind::Fresh; };
    auto IsOwnScalar = [&](const ReductionPlan &R) {
      const Expr &Object = *R.Item.Object;
      const Variable *Var = plainVariable(Object);
      return !R.Item.Length && Object.Ty->isScalar() && Object.Ty->Kind != TypeKind::LongDouble &&
             !findReduction(Outer.Reductions, Object) &&
             (Var ? isOwnedByIteration(Var) : Object.Kind == ExprKind::Index);
    };
    return Facts.Parallel && Facts.Needs.empty() && !Facts.WritesGangStorage &&
           countsByOne(*Facts.Shape) && llvm::all_of(Facts.Privates, IsFresh) &&
           llvm::all_of(Outer.Privates, IsFresh) && llvm::all_of(Facts.Reductions, IsOwnScalar) &&
           llvm::all_of(Outer.Nest, [](const NestedLoop &M) { return countsByOne(M.Shape); }) &&
           llvm::all_of(Context.Use.of(Inner).Written,
                        [&](const Variable *Var) { return isKeptApart(*Var); }) &&
           (Loops.isStatedParallel(Inner) || streams());
  }

  /// Whether what the inner loop leaves in Var reaches the second kernel, or need not.
  bool isKeptApart(const Variable &Var) const {
    auto IsOfVar = [&](const auto &Each) { return plainVariable(*Each.Item.Object) == &Var; };
    return &Var == Facts.Shape->Counter || Context.Use.of(Inner).Declared.contains(&Var) ||
           llvm::any_of(Facts.Privates, IsOfVar) || llvm::any_of(Facts.Reductions, IsOfVar) ||
           (Var.Ty->isArray() && !isOwnedByIteration(&Var) && !Context.GangOwned.contains(&Var));
  }

  /// `y[j] = 0` before a loop that reduces `y[j]`, which only the second kernel need do.
  bool startsReduction(const Stmt &Code) const {
    return Code.Kind == StmtKind::Evaluate && Code.Value->Kind == ExprKind::Assign &&
           !plainVariable(Code.Value->operand()) && !hasEffects(Code.Value->operand(1)) &&
           findReduction(Facts.Reductions, Code.Value->operand());
  }

  /// What a slice stored in an iteration's or a gang's own storage would be lost.
  bool mayPointToOwnStorage(const Uses &Whole) const {
    return !Whole.AddressTaken.empty() || Whole.UsesHeap ||
           anyStmt(*Outer.Loop, [](const Stmt &S) { return S.Count != nullptr; }) ||
           llvm::any_of(Outer.Privates, [](const PrivatePlan &P) { return P.Item.Length; }) ||
           llvm::any_of(Context.GangOwned,
                        [](const Variable *Var) { return Var->Ty->isPointer(); });
  }

  /// Every slice runs the statements before the inner loop, and so does the second kernel.
  bool canRepeatPrefix() const {
    bool Stores = anyExpr(*Inner.Body, [&](const Expr &E) {
      return E.Kind == ExprKind::Assign
                 ? isInMemory(E.operand()) && !findReduction(Facts.Reductions, E.operand())
                 : E.Kind > ExprKind::Assign && E.Kind != ExprKind::Builtin;
    });
    Stores |= anyExpr(*Inner.Body, [](const Expr &E) { return E.Does > Effect::Reads; });
    Uses Whole = Context.Use.of(*Outer.Loop);
    if (Stores && mayPointToOwnStorage(Whole))
      return false;
    bool HasStarted = false;
    for (const Stmt *Code : Siblings.take_front(Position)) {
      Uses Own = Context.Use.of(*Code);
      bool IsSafe = !Own.ReadsUnknown && llvm::all_of(Own.ReadThrough, [&](const Variable *Var) {
        return Var->Restrict && !Whole.WrittenThrough.contains(Var);
      }) && llvm::none_of(Own.Read, [](const Variable *Var) { return Var->Ty->isArray(); });
      if ((Stores || HasStarted) && !IsSafe)
        return false;
      if (startsReduction(*Code))
        HasStarted = true;
      else if (Own.hasOtherEffects() ||
               !llvm::all_of(Own.Written, [&](const Variable *V) { return isOwnedByIteration(V); }))
        return false;
    }
    return true;
  }

  // The sizes.

  const Expr *number(int64_t Value) const { return B.integer(B.uint64(), Value); }
  const Expr *least(const Expr *Left, const Expr *Right) const {
    return B.conditional(B.binary(Operator::Less, Left, Right), Left, Right);
  }

  bool count() {
    const Expr *Rows = number(1), *Trips = Host.exact(*Facts.Shape->TripCount);
    for (const NestedLoop &Member : Outer.Nest) {
      const Expr *Own = Host.exact(*Member.Shape.TripCount);
      if (!Own || !Trips)
        return false;
      Rows = B.binary(Operator::Multiply, Rows, Own);
    }
    int64_t Few = streams() ? Fine.FewOuterTrips : std::min(Fine.FewOuterTrips, FewBusyThreads);
    std::array Tests{B.binary(Operator::Less, Rows, number(Few)),
                     B.binary(Operator::GreaterEqual, Trips, number(4 * Fine.Shortest)),
                     B.binary(Operator::GreaterEqual, B.binary(Operator::Multiply, Rows, Trips),
                              number(LeastIterations))};
    Result.Pays = B.boolean(true);
    for (const Expr *Test : Tests) {
      if (constantValue(*Test) == 0)
        return false;
      Result.Pays = B.binary(Operator::LogicalAnd, Result.Pays, Test);
    }
    Count = define("slices", least(B.binary(Operator::Divide, number(Fine.Slices), Rows),
                                   B.binary(Operator::Divide, Trips, number(Fine.Shortest))));
    Length = define("slice_length", divideRoundingUp(B, Trips, B.load(Count->Var)));
    return true;
  }

  Stmt *define(llvm::StringRef Name, const Expr *Value) const {
    Stmt *Declaration = B.declare(B.temporary(Name, Value->Ty), Value);
    Host.define(Declaration->Var, Value);
    return Declaration;
  }

  // The new nests.

  /// Where the totals of Slice of this outer iteration go.
  const Expr *partial(size_t Reduction, const Variable *Slice) const {
    const Expr *Row = nullptr;
    for (const NestedLoop &Member : Outer.Nest) {
      const Expr *Own =
          B.binary(Operator::Subtract, B.cast(B.uint64(), B.load(Member.Shape.Counter)),
                   B.cast(B.uint64(), Member.Shape.First));
      Row = Row ? B.binary(Operator::Add, B.binary(Operator::Multiply, Row, Member.Shape.TripCount),
                           Own)
                : Own;
    }
    return B.index(B.variable(Result.Partials[Reduction]),
                   B.binary(Operator::Add, B.binary(Operator::Multiply, Row, B.load(Count->Var)),
                            B.load(Slice)));
  }

  LoopClauses *clauses(llvm::StringRef Text, llvm::ArrayRef<PrivatePlan> Privates) const {
    LoopClauses *Acc = B.M.create(
        LoopClauses{.Loc = Inner.Loc, .Text = Text.str(), .Mode = LoopClauses::Order::Independent});
    for (const PrivatePlan &Each : Privates)
      Acc->Privates.push_back(Each.Item);
    return Acc;
  }

  Stmt *loopOverSlices(const Variable *Slice, Stmt *Body, const LoopClauses *Acc) const {
    Stmt *Loop =
        B.forLoop(B.declare(Slice, B.zero(Slice->Ty)),
                  B.binary(Operator::Less, B.load(Slice), B.cast(Slice->Ty, B.load(Count->Var))),
                  B.assign(B.variable(Slice), B.integer(Slice->Ty, 1), Operator::Add), Body);
    Loop->Acc = Acc;
    return Loop;
  }

  /// A copy of Code, a part of the outer nest, without directives and with Innermost as its body.
  Stmt *withBody(const Stmt &Code, Stmt *Innermost) const {
    if (&Code == Outer.Nest.back().Loop->Body)
      return Innermost;
    Stmt *Copy = B.M.create(Code);
    Copy->Acc = nullptr;
    for (Stmt *&Child : Copy->Children)
      Child = withBody(*Child, Innermost);
    if (Code.Body)
      Copy->Body = withBody(*Code.Body, Innermost);
    return Copy;
  }

  /// The inner loop over one slice, with accumulators of its own that are declared in Out.
  Stmt *oneSlice(const Variable *Slice, std::vector<Stmt *> &Out, LoopClauses &Acc) const {
    const LoopShape &Shape = *Facts.Shape;
    auto Boundary = [&](const Expr *Number) {
      return Shape.valueAt(
          B, least(B.binary(Operator::Multiply, Number, B.load(Length->Var)), Shape.TripCount));
    };
    const Expr *Number = B.cast(B.uint64(), B.load(Slice));
    Stmt *Loop = clone(B.M, Inner);
    Out.push_back(define("slice_end", Boundary(B.binary(Operator::Add, Number, number(1)))));
    const Variable *End = Out.back()->Var;
    Loop->Init = Inner.Init->Var
                     ? B.declare(Shape.Counter, Boundary(Number))
                     : B.evaluate(B.assign(B.variable(Shape.Counter), Boundary(Number)));
    Loop->Value = B.binary(Operator::Less, B.load(Shape.Counter), B.load(End));
    Loop->Acc = &Acc;
    for (const ReductionPlan &Each : Facts.Reductions) {
      PrivateItem &Own = Acc.Reductions.emplace_back(Each.Item);
      const Variable *Total = B.temporary(arrayName(*Own.Object) + "_of_slice", Own.Object->Ty);
      Out.push_back(B.declare(Total, identityOf(B, Own.Op, Total->Ty)));
      rewrite(B.M, *Loop->Body, [&](const Expr &E) {
        return equal(E, *Each.Item.Object) ? B.variable(Total) : nullptr;
      });
      Own.Object = B.variable(Total);
    }
    return Loop;
  }

  Stmt *runSlices() const {
    Stmt *Body = B.block();
    for (const Stmt *Code : Siblings.take_front(Position))
      if (!startsReduction(*Code))
        Body->Children.push_back(clone(B.M, *Code));
    const Variable *Slice = B.temporary("slice", B.int32());
    LoopClauses *Acc = clauses("loop", Facts.Privates);
    Stmt *Loop = oneSlice(Slice, Body->Children, *Acc);
    if (InThread) {
      Acc->Mode = LoopClauses::Order::Seq;
      Acc->Text += " seq";
      Loop->Unroll = Loop->Unroll.value_or(8);
    }
    Body->Children.push_back(Loop);
    for (auto [Number, Item] : llvm::enumerate(Acc->Reductions))
      Body->Children.push_back(B.evaluate(B.assign(partial(Number, Slice), B.load(Item.Object))));

    LoopClauses *All = clauses("loop", Outer.Privates);
    All->Collapse = Outer.Nest.size() + 1;
    return B.block({Count, Length, loopOverSlices(Slice, withBody(*Outer.Loop, Body), All)});
  }

  Stmt *addUpSlices() const {
    Stmt *Body = B.block();
    const Variable *Slice = B.temporary("slice", B.int32());
    LoopClauses *Acc = clauses("loop vector", {});
    Acc->Vector = true;
    Stmt *Add = B.block();
    for (auto [Number, Each] : llvm::enumerate(Facts.Reductions)) {
      Acc->Reductions.push_back(Each.Item);
      Add->Children.push_back(B.evaluate(
          accumulate(B, Each.Item.Op, Each.Item.Object, B.load(partial(Number, Slice)))));
    }
    for (const Stmt *Code : Siblings)
      if (Code != &Inner)
        Body->Children.push_back(clone(B.M, *Code));
      else if (!Facts.Reductions.empty())
        Body->Children.push_back(loopOverSlices(Slice, Add, Acc));

    Stmt *Nest = withBody(*Outer.Loop, Body);
    LoopClauses *All = clauses("loop", Outer.Privates);
    All->Collapse = Outer.Nest.size();
    All->Gang = All->Worker = true;
    for (const ReductionPlan &Each : Outer.Reductions)
      All->Reductions.push_back(Each.Item);
    Nest->Acc = All;
    return B.block({Count, Nest});
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  HostValues &Host;
  const LoopPlan &Outer;
  const Stmt &Inner;
  const LoopFacts &Facts;
  Builder B;
  const Grain &Fine;
  bool InThread;                   ///< Each thread runs a whole slice.
  llvm::ArrayRef<Stmt *> Siblings; ///< Inner, and the statements beside it.
  size_t Position;
  Stmt *Count = nullptr,
       *Length = nullptr; ///< They declare the number of slices, and their length.
  SlicedNest Result;
};

} // namespace

std::optional<SlicedNest> sliceInnerLoop(LoopClassifier &Loops, HostValues &Host,
                                         const KernelPlan &Kernel) {
  const LoopPlan *Outer = soleGangLoop(Loops.Context, Kernel);
  const LaunchPlan &Launch = Kernel.Launch;
  if (!Outer || !Launch.Gangs.empty() || Launch.Lanes.isStated() || Launch.Workers.isStated() ||
      Outer->Spread == Split::None || Outer->Nest.front().Tile ||
      llvm::count_if(Kernel.Body->Children,
                     [](const Stmt *S) { return S->Kind == StmtKind::Declare; }))
    return std::nullopt;
  const Stmt &Body = *Outer->Nest.back().Loop->Body;
  llvm::SmallVector<const Stmt *, 4> Inner = outermostLoops(Body);
  if (Inner.size() != 1 || !Loops.mayBeParallel(*Inner.front()) || findExit(Body, false) ||
      Kernel.Loops.OutermostCall != Level::Seq ||
      anyStmt(*Inner.front()->Body,
              [](const Stmt &S) { return S.Acc && S.Acc->Mode != LoopClauses::Order::Seq; }) ||
      (Inner.front()->Acc &&
       (Inner.front()->Acc->Collapse > 1 || !Inner.front()->Acc->Tile.empty())))
    return std::nullopt;
  // Ask the cheap question first: a proof that the inner loop is parallel takes long.
  std::optional<LoopShape> Shape = llvm::expectedToOptional(
      analyzeLoopShape(Loops.Context.M, Loops.Context.Use, *Inner.front()));
  if (!Shape || Shape->MostTrips < 4 * ForThreads.Shortest || !Host.exact(*Shape->TripCount))
    return std::nullopt;
  return Slicer(Loops, Host, *Outer, Kernel.Loops.Loops.find(Inner.front())->second).run();
}

} // namespace gangway
