#include "Transform/Iterations/MatrixProducts.h"

#include "Analysis/Loops/Reuse.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"

namespace gangway {

using namespace ir;
using Statements = Iterations::Statements;

namespace {

class ProductDealer {
public:
  ProductDealer(const Iterations &Of, const Bindings &Known)
      : Nest(Of), Plan(*Of.Parameters.Product), Names(Known), B(Of.B), Ty(Plan.Total->Ty),
        Sums(B.temporary("sums", B.M.arrayType(Ty, Of.Parameters.copies()))),
        Parked(Plan.CommonFirst ? B.temporary("parked", Sums->Ty) : Sums) {}

  Stmt *deal(llvm::function_ref<Stmt *(const Stmt &)> LowerPart) {
    const Stmt &Before = *LowerPart(*Plan.Before), &After = *LowerPart(*Plan.After);
    Stmt *Result = B.block();
    for (const unsigned Side : {MatrixProduct::Left, MatrixProduct::Right}) {
      const Type *Row = B.M.arrayType(Ty, extent(Side) + target::ProductPadding);
      Strips[Side] =
          declareShared(Side == MatrixProduct::Left ? "left" : "right",
                        B.M.arrayType(B.M.arrayType(Row, target::ProductDepth), 2), *Result);
    }
    if (Plan.Reaches)
      Needs = declareShared("needs", B.M.arrayType(B.uint32(), 8), *Result);
    Stmt *Tiles = Nest.loopOverTiles(Corner, Result->Children);
    Statements &Out = Tiles->Body->Children;
    Out.push_back(B.declare(Sums));
    if (Plan.CommonFirst) {
      Out.push_back(B.declare(Parked));
      findCommonTrips(LowerPart, Out);
    }
    const Expr *IsNeeded = start(Before, Out);
    copy(Parked, Sums, Out);
    Stmt *Loops = B.block();
    for (const MatrixProduct::Sum &Each : Plan.Sums)
      Loops->Children.push_back(multiply(Each, Plan.CommonFirst ? Out : Result->Children));
    if (IsNeeded)
      Out.push_back(B.ifThen(IsNeeded, Loops));
    else
      llvm::append_range(Out, Loops->Children);
    const Variable *Element = B.temporary("element", B.int32());
    copy(Sums, Parked, Out);
    Out.push_back(forEachSum(
        Element, {B.declare(Plan.Total, B.load(sumOf(Element))), runPart(After, Element)}));
    Result->Children.push_back(Tiles);
    return Result;
  }

private:
  const Expr *number(uint64_t Value) const {
    return B.integer(B.uint32(), static_cast<int64_t>(Value));
  }
  const Expr *apply(Operator Op, const Expr *Left, uint64_t Right) const {
    return B.binary(Op, Left, number(Right));
  }
  unsigned extent(unsigned Side) const {
    return Nest.Parameters.Members[Plan.Members[Side]].extent();
  }
  const Expr *sums() const { return B.decay(B.variable(Sums)); }
  const Expr *sumOf(const Variable *Element) const {
    return B.index(B.variable(Parked), B.load(Element));
  }

  const Variable *declareShared(llvm::StringRef Name, const Type *Array, Stmt &Block) const {
    Variable *Var = B.temporary(Name, Array);
    Var->Alignment = target::VectorBytes;
    Block.Children.emplace_back(B.declare(Var))->Place = Storage::Shared;
    return Var;
  }

  /// A loop that the CUDA compiler unrolls, so that the arrays which it indexes stay in registers.
  Stmt *forEach(const Variable *Counter, uint64_t Trips, llvm::ArrayRef<Stmt *> Body) const {
    Stmt *Loop = B.forLoop(B.declare(Counter, B.zero(Counter->Ty)),
                           B.binary(Operator::Less, B.load(Counter), B.integer(Counter->Ty, Trips)),
                           B.assign(B.variable(Counter), B.integer(Counter->Ty, 1), Operator::Add),
                           B.block(Body));
    Loop->Unroll = 0;
    return Loop;
  }

  Stmt *forEachSum(const Variable *Element, llvm::ArrayRef<Stmt *> Body) const {
    Stmt *Loop = forEach(Element, Sums->Ty->Count, Body);
    if (Parked != Sums)
      Loop->Unroll = 1;
    return Loop;
  }

  void copy(const Variable *From, const Variable *To, Statements &Out) const {
    if (From == To)
      return;
    const Variable *Element = B.temporary("element", B.int32());
    const auto In = [&](const Variable *Array) {
      return B.index(B.variable(Array), B.load(Element));
    };
    Out.push_back(
        forEach(Element, Sums->Ty->Count, {B.evaluate(B.assign(In(To), B.load(In(From))))}));
  }

  const Expr *exists(unsigned Member, const Expr *Number) const {
    return B.binary(Operator::Less, Number, B.cast(Number->Ty, Nest.Shapes[Member].TripCount));
  }

  /// Runs Part for the iteration of one of the thread's sums, if that lies in the nest.
  Stmt *runPart(const Stmt &Part, const Variable *Element) const {
    std::vector<const Expr *> Numbers = Corner;
    const Expr *Exists = B.boolean(true);
    Stmt *Result = B.block();
    for (const auto [Side, Member] : llvm::enumerate(Plan.Members)) {
      const bool IsRow = Side == MatrixProduct::Left;
      const Expr *Place = B.intrinsic(IsRow ? Intrinsic::ProductRow : Intrinsic::ProductColumn,
                                      B.uint32(), {sums(), B.load(Element)});
      Numbers[Member] =
          Nest.named(IsRow ? "row" : "column", B.binary(Operator::Add, Corner[Member], Place),
                     Result->Children);
      Exists = B.binary(Operator::LogicalAnd, Exists, exists(Member, Numbers[Member]));
    }
    Stmt *Body = clone(B.M, Part);
    substitute(B.M, *Body, Nest.numbering(Numbers));
    renameLocals(B.M, *Body);
    Result->Children.push_back(B.ifThen(Exists, Body));
    return Result;
  }

  /// Declares the plan's CommonFirst and CommonEnd. They are equal if the tile's iterations have no
  /// trip in common.
  void findCommonTrips(llvm::function_ref<Stmt *(const Stmt &)> LowerPart, Statements &Out) const {
    const LoopShape &Shape = Plan.Sums.front().Shape;
    const Variable *Latest = B.temporary("latest_first", B.int64()),
                   *Earliest = B.temporary("earliest_end", B.int64());
    const Expr *First = B.cast(B.int64(), Shape.First);
    const Expr *End = B.binary(Operator::Add, First, B.cast(B.int64(), Shape.TripCount));
    const auto Narrow = [&](const Variable *Var, Operator Op, const Expr *Own) {
      return B.evaluate(B.assign(B.variable(Var), B.binary(Op, B.load(Var), Own)));
    };
    const auto InTile = [&](ReductionOperator Op, const Variable *Var) {
      return B.intrinsic(Intrinsic::Reduce, Op, Var->Ty,
                         {ThreadGroup{ThreadGroup::Kind::Gang}.handle(B), B.load(Var)});
    };
    const Stmt *Part = LowerPart(
        *B.block({Narrow(Latest, Operator::Max, First), Narrow(Earliest, Operator::Min, End)}));
    const Variable *Element = B.temporary("element", B.int32());
    Stmt *Loop = forEachSum(Element, {runPart(*Part, Element)});
    llvm::append_values(Out, B.declare(Latest, B.integer(B.int64(), -INT64_MAX)),
                        B.declare(Earliest, B.integer(B.int64(), INT64_MAX)), Loop,
                        B.declare(Plan.CommonFirst, InTile(ReductionOperator::Max, Latest)),
                        B.declare(Plan.CommonEnd, InTile(ReductionOperator::Min, Earliest)),
                        Narrow(Plan.CommonEnd, Operator::Max, B.load(Plan.CommonFirst)));
  }

  /// The trips that go through the strips, in the kernel's terms.
  LoopShape commonShape(LoopShape Shape) const {
    if (Plan.CommonFirst) {
      Shape.First = B.cast(Shape.Counter->Ty, B.load(Plan.CommonFirst));
      Shape.TripCount =
          B.binary(Operator::Subtract, B.load(Plan.CommonEnd), B.load(Plan.CommonFirst));
    }
    for (const Expr **Part : {&Shape.First, &Shape.Step, &Shape.TripCount})
      *Part = Names.apply(*Part);
    return Shape;
  }

  /// Returns whether any iteration of the tile makes a sum; null if all do.
  const Expr *start(const Stmt &Before, Statements &Out) const {
    const Variable *Element = B.temporary("element", B.int32());
    Statements Body{B.declare(Plan.Initial, B.zero(Ty)), runPart(Before, Element),
                    B.evaluate(B.assign(sumOf(Element), B.load(Plan.Initial)))};
    const Expr *IsNeeded = nullptr;
    if (Plan.Reaches) {
      const Variable *Reached = B.temporary("reached", B.uint64());
      Out.push_back(B.declare(Reached, B.zero(B.uint64())));
      Body.insert(Body.begin(), B.declare(Plan.Reaches, B.boolean(false)));
      const Expr *Bit =
          B.binary(Operator::ShiftLeft, B.cast(B.uint64(), B.load(Plan.Reaches)), B.load(Element));
      Body.push_back(B.evaluate(B.assign(B.variable(Reached), Bit, Operator::Or)));
      IsNeeded = B.intrinsic(Intrinsic::FindNeeds, B.M.boolType(),
                             {sums(), B.decay(B.variable(Needs)), B.load(Reached)});
    }
    Out.push_back(forEachSum(Element, Body));
    return IsNeeded;
  }

  /// One strip of an inner loop.
  struct Strip {
    LoopShape Shape; ///< In the kernel's terms.
    unsigned Trips = 0;
    const Variable *Chunk = nullptr, *Turn = nullptr; ///< Its first trip, and its buffers.
    Statements Holders;
    /// For a strip that lies inside the nest, and for one of which each element must be tested.
    std::array<Statements, 2> Loads, Stores;
  };

  /// The loads come before the multiplication, and any arithmetic on them after it.
  void fetch(const MatrixProduct::Factor &Factor, unsigned Side, unsigned Term, Strip &Own) const {
    const unsigned Member = Plan.Members[Side],
                   Along = Factor.LiesAlongSum ? Own.Trips : extent(Side);
    const unsigned Passes = Own.Trips * extent(Side) / target::TileThreads;
    const Variable *Pass = B.temporary("pass", B.uint32());
    const Expr *Thread = B.intrinsic(Intrinsic::ThreadIdxX, B.uint32());
    const Expr *Place = apply(Operator::Remainder, Thread, Along);
    const Expr *Step =
        B.binary(Operator::Add, apply(Operator::Divide, Thread, Along),
                 apply(Operator::Multiply, B.load(Pass), target::TileThreads / Along));
    if (Factor.LiesAlongSum)
      std::swap(Place, Step);
    const Expr *Trip = B.binary(Operator::Add, B.load(Own.Chunk), Step);
    std::vector<const Expr *> Counters;
    for (const auto [Number, Shape] : llvm::enumerate(Nest.Shapes))
      Counters.push_back(Shape.valueAt(
          B, Number == Member ? B.binary(Operator::Add, Corner[Number], Place) : Corner[Number]));
    const Expr *Exists =
        B.binary(Operator::LogicalAnd, B.binary(Operator::Less, Trip, Own.Shape.TripCount),
                 Needs ? B.intrinsic(Intrinsic::IsNeeded, B.M.boolType(),
                                     {B.decay(B.variable(Needs)),
                                      apply(Operator::Add, Place, Side * target::ProductRows)})
                       : exists(Member, B.binary(Operator::Add, Corner[Member], Place)));
    const Expr *Value =
        rewrite(B.M, *Nest.withCounters(*Names.apply(Factor.Value), Counters), [&](const Expr &E) {
          return loadedVariable(E) == Own.Shape.Counter ? Own.Shape.valueAt(B, Trip) : nullptr;
        });
    llvm::SmallVector<std::pair<const Expr *, const Expr *>, 2> Fetched;
    const Expr *Computed = rewrite(B.M, *Value, [&](const Expr &E) -> const Expr * {
      if (E.Kind != ExprKind::Load || !isInMemory(E.operand()))
        return nullptr;
      const Variable *Holder =
          B.temporary(arrayName(E.operand()) + "_fetched", B.M.arrayType(E.Ty, Passes));
      Own.Holders.push_back(B.declare(Holder));
      return B.load(Fetched.emplace_back(B.index(B.variable(Holder), B.load(Pass)), &E).first);
    });
    // The terms of one trip are neighbours. Adding -0 * 0 changes no sum, not even -0.
    const Expr *Depth = apply(
        Operator::Add, apply(Operator::Multiply, Step, target::ProductDepth / Own.Trips), Term);
    const Expr *Element =
        B.index(B.index(B.index(B.variable(Strips[Side]), B.load(Own.Turn)), Depth), Place);
    const Expr *Padding = B.floating(Ty, Side == MatrixProduct::Left ? -0.0 : 0.0);
    for (const bool IsTested : {false, true}) {
      const auto InEachPass = [&](const Expr *To, const Expr *From, const Expr *Otherwise) {
        Stmt *Loop = forEach(
            Pass, Passes,
            {B.evaluate(B.assign(To, IsTested ? B.conditional(Exists, From, Otherwise) : From))});
        renameLocals(B.M, *Loop);
        return Loop;
      };
      for (const auto &[Holder, Load] : Fetched)
        Own.Loads[IsTested].push_back(InEachPass(Holder, Load, B.zero(Load->Ty)));
      Own.Stores[IsTested].push_back(InEachPass(Element, Computed, Padding));
    }
  }

  /// Whether the program loads every element of the strip.
  const Expr *isWhole(const Strip &Own) const {
    const Expr *All =
        B.binary(Operator::LessEqual, apply(Operator::Add, B.load(Own.Chunk), Own.Trips),
                 Own.Shape.TripCount);
    for (const auto [Side, Member] : llvm::enumerate(Plan.Members))
      All = B.binary(Operator::LogicalAnd, All,
                     exists(Member, apply(Operator::Add, Corner[Member], extent(Side) - 1)));
    return All;
  }

  /// The bounds of the loop are declared in Outside.
  Stmt *multiply(const MatrixProduct::Sum &Sum, Statements &Outside) const {
    const Type *Number = numberType(B, Sum.Shape);
    Strip Own{commonShape(Sum.Shape),
              static_cast<unsigned>(target::ProductDepth / Sum.Terms.size()),
              B.temporary("chunk", Number), B.temporary("turn", B.uint32())};
    const std::string &Name = Sum.Shape.Counter->Name;
    Own.Shape.First = Nest.named(Name + "_first", Own.Shape.First, Outside);
    Own.Shape.Step = Nest.named(Name + "_step", Own.Shape.Step, Outside);
    Own.Shape.TripCount = Nest.named(Name + "_trips", B.cast(Number, Own.Shape.TripCount), Outside);
    for (const auto [Term, Factors] : llvm::enumerate(Sum.Terms))
      for (const auto [Side, Factor] : llvm::enumerate(Factors))
        fetch(Factor, Side, Term, Own);

    const Expr *Chunk = B.load(Own.Chunk), *Length = B.integer(Number, Own.Trips);
    const auto Previous = [&](unsigned Side) {
      return B.decay(B.index(B.variable(Strips[Side]), apply(Operator::Xor, B.load(Own.Turn), 1)));
    };
    Stmt *Body = B.block({B.declare(
        Own.Turn, apply(Operator::Remainder,
                        B.cast(B.uint32(), B.binary(Operator::Divide, Chunk, Length)), 2))});
    llvm::append_range(Body->Children, Own.Holders);
    const Expr *IsWhole = Needs ? nullptr : Nest.named("is_whole", isWhole(Own), Body->Children);
    const auto Choose = [&](const std::array<Statements, 2> &Ways) {
      return IsWhole ? B.ifThen(IsWhole, B.block(Ways[0]), B.block(Ways[1])) : B.block(Ways[1]);
    };
    Body->Children.push_back(Choose(Own.Loads));
    Body->Children.push_back(
        B.ifThen(B.cast(B.M.boolType(), Chunk),
                 B.evaluate(B.intrinsic(
                     Intrinsic::MultiplyStrips, B.M.voidType(),
                     {sums(), Previous(MatrixProduct::Left), Previous(MatrixProduct::Right)},
                     target::ProductDepth))));
    Body->Children.push_back(Choose(Own.Stores));
    Body->Children.push_back(ThreadGroup{ThreadGroup::Kind::Gang}.barrier(B));
    Stmt *Loop = B.forLoop(
        B.declare(Own.Chunk, B.zero(Number)),
        B.binary(Operator::Less, Chunk, B.binary(Operator::Add, Own.Shape.TripCount, Length)),
        B.assign(B.variable(Own.Chunk), Length, Operator::Add), Body);
    Loop->Unroll = 1;
    return Loop;
  }

  const Iterations &Nest;
  const MatrixProduct &Plan;
  const Bindings &Names;
  const Builder &B;
  const Type *Ty;
  const Variable *Sums, *Needs = nullptr;
  /// Holds the sums before and after the strips. In a triangle that code has loops, whose copies
  /// would spill if it were unrolled, so it works on an array in local memory. Otherwise it is
  /// Sums.
  const Variable *Parked;
  std::array<const Variable *, 2> Strips{};
  std::vector<const Expr *> Corner; ///< The number of the tile's first iteration, by member.
};

} // namespace

Stmt *dealMatrixProduct(const Iterations &Nest, const Bindings &Names,
                        llvm::function_ref<Stmt *(const Stmt &)> LowerPart) {
  return ProductDealer(Nest, Names).deal(LowerPart);
}

} // namespace gangway
