#include "Transform/Iterations/Recurrences.h"

#include "IR/Builder.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Transform/Iterations/Iterations.h"

namespace gangway {

using namespace ir;

namespace {

class RecurrenceWriter {
public:
  RecurrenceWriter(Module &M, const Recurrence &Given)
      : Plan(Given), Shape(Given.Shape), B(M, Given.Loop->Loc), Number(numberType(B, Shape)),
        Chunk(B.temporary("chunk", Number)), Step(B.temporary("step", B.uint32())),
        Count(B.temporary("count", B.uint32())) {}

  Stmt *write(const Expr *WalksRows) {
    Stmt *Result = B.block();
    const std::string &Name = Shape.Counter->Name;
    Shape.First = named(Name + "_first", Shape.First, Result->Children);
    Trips = named(Name + "_trips", B.cast(Number, Shape.TripCount), Result->Children);
    for (const Line &Each : Plan.Lines)
      add(Each, WalksRows);
    BeforeLoop.push_back(loopOverStrips());
    llvm::append_range(BeforeLoop, AfterLoop);
    Result->Children.push_back(B.ifThen(B.cast(B.M.boolType(), Trips), B.block(BeforeLoop)));
    if (!declaresCounter())
      Result->Children.push_back(assign(B.variable(Shape.Counter), Shape.valueAt(B, Trips)));
    return Result;
  }

private:
  bool declaresCounter() const { return Plan.Loop->Init && Plan.Loop->Init->Var; }

  Stmt *assign(const Expr *Object, const Expr *Value) const {
    return B.evaluate(B.assign(Object, Value));
  }

  const Expr *named(const llvm::Twine &Name, const Expr *Value, std::vector<Stmt *> &Out) const {
    if (constantValue(*Value))
      return Value;
    return B.load(Out.emplace_back(B.declare(B.temporary(Name, Value->Ty), Value))->Var);
  }

  /// The element that is Age trips older than the newest one of trip number Trip.
  const Expr *elementOf(const Line &Each, const Expr *Trip, int64_t Age) const {
    const Expr *Newest = rewrite(B.M, *Each.Newest, [&](const Expr &E) {
      return loadedVariable(E) == Shape.Counter ? Shape.valueAt(B, Trip) : nullptr;
    });
    return Age == 0 ? Newest
                    : B.index(B.addressOf(Newest),
                              B.binary(Operator::Multiply, Each.Step, B.integer(B.int64(), -Age)));
  }

  const Expr *rowsFlagOf(const Line &Each, const Expr *WalksRows) {
    const Expr *Value = B.binary(Operator::LogicalAnd, Each.IsRow, WalksRows);
    for (const auto &[Known, Flag] : RowFlags)
      if (equal(*Known, *Value))
        return Flag;
    return RowFlags.emplace_back(Value, named("rows", Value, BeforeLoop)).second;
  }

  void add(const Line &Each, const Expr *WalksRows) {
    const Type *Ty = Each.Newest->Ty;
    const Variable *Strip = B.temporary(Each.Name + "_strip", B.M.arrayType(Ty, Plan.StripTrips));
    const Expr *Rows = rowsFlagOf(Each, WalksRows), *Start = B.decay(B.variable(Strip));
    const Expr *Place = B.index(B.variable(Strip), B.load(Step));
    const auto Move = [&](Intrinsic Which, int64_t Age) {
      return B.evaluate(B.intrinsic(
          Which, B.M.voidType(),
          {Start, B.addressOf(elementOf(Each, B.load(Chunk), Age)), Each.Step, B.load(Count), Rows},
          Plan.StripTrips));
    };
    // Stores to parts of sectors cost more than such loads do.
    if (const bool IsStored = llvm::any_of(Each.Registers, std::mem_fn(&Line::Register::IsStored));
        constantValue(*Rows) != 0 && (!AlignedCount || (IsStored && Stores.empty())))
      AlignedCount = B.intrinsic(Intrinsic::TripsOfStrip, B.uint32(),
                                 {B.addressOf(elementOf(Each, B.load(Chunk), 0)), Each.Step,
                                  B.binary(Operator::Subtract, Trips, B.load(Chunk)), Rows},
                                 Plan.StripTrips);
    Loads.push_back(B.declare(Strip));
    if (Each.LoadsNewest) {
      Loads.push_back(Move(Intrinsic::LoadStrip, 0));
      if (constantValue(*Rows) != 0)
        Turns.push_back(B.evaluate(
            B.intrinsic(Intrinsic::TurnStrip, B.M.voidType(), {Start, Rows}, Plan.StripTrips)));
    }
    BeforeTrip.push_back(
        B.declare(Each.Registers.front().Var, Each.LoadsNewest ? B.load(Place) : B.zero(Ty)));
    // An element is stored when no later trip will assign to it, which the last ones never find
    // out.
    bool IsOldestStored = true;
    for (int64_t Age = std::ssize(Each.Registers) - 1; Age >= 0; --Age) {
      const Line::Register &Own = Each.Registers[Age];
      if (Own.IsStored && std::exchange(IsOldestStored, false)) {
        AfterTrip.push_back(assign(Place, B.load(Own.Var)));
        Stores.push_back(Move(Intrinsic::StoreStrip, Age));
      } else if (Own.IsStored) {
        const Expr *Last = B.binary(Operator::Subtract, Trips, B.integer(Number, 1));
        AfterLoop.push_back(
            assign(elementOf(Each, Last, Age), B.load(Each.Registers[Age + 1].Var)));
      }
      if (Age == 0)
        break;
      BeforeLoop.push_back(B.declare(
          Own.Var, Own.IsPreloaded ? B.load(elementOf(Each, B.zero(Number), Age)) : B.zero(Ty)));
      AfterTrip.push_back(assign(B.variable(Own.Var), B.load(Each.Registers[Age - 1].Var)));
    }
  }

  Stmt *trip() const {
    const Expr *Own = B.binary(Operator::Add, B.load(Chunk), B.load(Step));
    Stmt *Body = clone(B.M, *Plan.Body);
    substitute(B.M, *Body, {{Plan.Trip, B.cast(Plan.Trip->Ty, Own)}});
    Stmt *Result =
        B.block({declaresCounter() ? B.declare(Shape.Counter, Shape.valueAt(B, Own))
                                   : assign(B.variable(Shape.Counter), Shape.valueAt(B, Own))});
    llvm::append_range(Result->Children,
                       llvm::concat<Stmt *const>(BeforeTrip, Body->Children, AfterTrip));
    return Result;
  }

  Stmt *loopOverStrips() const {
    const Expr *Length = B.integer(Number, Plan.StripTrips);
    const Expr *Left = B.binary(Operator::Subtract, Trips, B.load(Chunk));
    Stmt *Inner =
        B.forLoop(B.declare(Step, B.zero(B.uint32())),
                  B.binary(Operator::Less, B.load(Step), B.cast(B.uint32(), Length)),
                  B.assign(B.variable(Step), B.integer(B.uint32(), 1), Operator::Add),
                  B.ifThen(B.binary(Operator::Less, B.load(Step), B.load(Count)), trip()));
    Inner->Unroll = 0;
    const Expr *Whole = B.conditional(B.binary(Operator::Less, Left, Length), Left, Length);
    Stmt *Body =
        B.block({B.declare(Count, AlignedCount ? AlignedCount : B.cast(B.uint32(), Whole))});
    llvm::append_range(Body->Children, llvm::concat<Stmt *const>(Loads, Turns));
    Body->Children.push_back(Inner);
    llvm::append_range(Body->Children, Stores);
    Body->Children.push_back(
        B.evaluate(B.assign(B.variable(Chunk), B.cast(Number, B.load(Count)), Operator::Add)));
    Stmt *Outer = B.forLoop(B.declare(Chunk, B.zero(Number)),
                            B.binary(Operator::Less, B.load(Chunk), Trips), nullptr, Body);
    Outer->Unroll = 1;
    return Outer;
  }

  const Recurrence &Plan;
  LoopShape Shape;
  Builder B;
  const Type *Number;
  const Variable *Chunk, *Step, *Count;
  const Expr *Trips = nullptr, *AlignedCount = nullptr;
  std::vector<std::pair<const Expr *, const Expr *>> RowFlags;
  std::vector<Stmt *> BeforeLoop, Loads, Turns, BeforeTrip, AfterTrip, Stores, AfterLoop;
};

} // namespace

Stmt *holdInRegisters(Module &M, const Recurrence &Plan, const Expr *WalksRows) {
  return RecurrenceWriter(M, Plan).write(WalksRows);
}

} // namespace gangway
