// The interpreter's counted loops. The body is run once, with a symbol for the counter and with a
// guard that says which values the counter takes.
#include "Analysis/Memory/Interpreter.h"
#include "Analysis/Syntax.h"
#include "llvm/Support/SaveAndRestore.h"

namespace gangway {
using namespace ir;

namespace {

bool isUpward(const LoopShape &Shape) {
  return Shape.Relation == Operator::Less || Shape.Relation == Operator::LessEqual;
}

} // namespace

std::optional<LoopShape> Interpreter::shapeOf(const Stmt &Loop) {
  if (&Loop == Query.Focus)
    return *Query.Shape;
  if (isEnteredByJump(Loop))
    return std::nullopt;
  std::optional<LoopShape> Shape = analyzeLoopHeader(B.M, Use, Loop);
  if (!Shape || Exposed.contains(Shape->Counter))
    return std::nullopt;
  if (!Shape->Requires)
    return Shape;
  llvm::SaveAndRestore OuterSite(Math.Site, Loop.Step);
  Value Holds = evaluate(*Shape->Requires);
  if (!Math.assumeAtLeast(1, Holds))
    return std::nullopt;
  Math.relyOn(*B.M.boolType(), Holds);
  return Shape;
}

Interpreter::Test Interpreter::readTest(const Stmt &Loop, const LoopShape &Shape,
                                        const Polynomial &Step) {
  const std::optional<int64_t> Pace = Step.constant();
  Test Limit{.IsUpward = Shape.Relation == Operator::NotEqual ? Pace > 0 : isUpward(Shape)};
  const int64_t Sign = Limit.IsUpward ? 1 : -1;
  const Type &Ty = *Shape.Moving->Ty, &BoundTy = *Shape.Bound->Ty;
  Value Start = evaluate(*Shape.Moving), Bound = evaluate(*Shape.Bound);
  noteComparison(Operator::Less, Start, Bound);
  IsConditional |= Depth > 0 && (Result.Symbols.slope(Bound.Number) != 0 ||
                                 Result.Symbols.slope(Start.Number) != 0);
  if (Start.Target != Bound.Target || (Shape.Relation == Operator::NotEqual && !Pace))
    return Limit;
  llvm::SaveAndRestore OuterSite(Math.Site, Loop.Value);
  if (Shape.Relation == Operator::NotEqual) {
    Value Span = Math.binary(Operator::Subtract, Ty, Limit.IsUpward ? Bound : Start,
                             Limit.IsUpward ? Start : Bound);
    Span = Math.convert(Ty, *B.M.integerType(Shape.Counter->Ty->Size, /*Signed=*/false), Span);
    if (Span.AtEntry && Span.MayHaveWrapped && Start.Number != 0 && Bound.Number != 0)
      Span = Math.fixed(*Span.AtEntry->Ty, Span.AtEntry);
    Limit.Room = Math.relyOn(*B.M.integerType(Shape.Counter->Ty->Size, false), Span) - 1;
    return Limit;
  }
  if (Ty.isInteger() && !Ty.Signed && Ty.Size == 8 && !Shape.EndsWhenEqual) {
    // A loop that went on from a small number to one of 2^63 or more would never end.
    Value &Low = Limit.IsUpward ? Start : Bound, &High = Limit.IsUpward ? Bound : Start;
    const bool IsLowSmall = Math.assumeAtLeast(0, Low);
    if ((!IsLowSmall && !Query.FollowsData) || (Shape.MayEndEarly && !Math.assumeAtLeast(0, High)))
      return Limit;
    // Read as signed, a start that comes from data can only add trips.
    Guard = Guard.loosened(!IsLowSmall);
  }
  const bool IsInclusive =
      Shape.Relation == Operator::LessEqual || Shape.Relation == Operator::GreaterEqual;
  Limit.Room =
      (Math.relyOn(BoundTy, Bound) - Math.relyOn(Ty, Start)) * Sign - (IsInclusive ? 0 : 1);
  return Limit;
}

Formula Interpreter::rangeOf(const LoopShape &Shape, const Test &Limit, const Polynomial &Travel,
                             const Polynomial &Step) {
  const std::optional<int64_t> Pace = Step.constant();
  if (Shape.Relation == Operator::NotEqual && !Pace)
    return Formula::unknown();
  const Type &Ty = *Shape.Counter->Ty;
  const int64_t Unit = Ty.isPointer() ? Ty.Element->Size : 1, Sign = Limit.IsUpward ? 1 : -1;
  const Polynomial Distance = Travel * Sign;
  Formula Range = Formula::atMost(0, Distance) &
                  (Limit.Room ? Formula::atMost(Distance * Unit, *Limit.Room) : Formula::unknown());
  if (!Pace && !Query.Focus && !names(*Shape.TripCount, *Shape.Counter))
    if (const Value Trips = evaluate(*Shape.TripCount); Trips.AtEntry) {
      const Polynomial Count = Math.fixed(*B.int64(), B.cast(B.int64(), Trips.AtEntry)).Number;
      Range = Range & Formula::atMost(Distance, (Count - 1) * Step * Sign);
    }
  if (!Pace || std::abs(*Pace) == 1)
    return Range.loosened(!Pace);

  const SymbolId Steps = Result.Symbols.add({.Varies = IsInFocus,
                                             .CountsSteps = true,
                                             .IsData = true,
                                             .Slope = IsInFocus ? Polynomial::invalid() : 0});
  return Range & Formula::same(Travel, Polynomial::symbol(Steps) * *Pace);
}

std::pair<Polynomial, Polynomial> Interpreter::addCounter(const LoopShape &Shape,
                                                          const Polynomial &Origin,
                                                          const Polynomial &Step, bool IsFocus) {
  SymbolTable &Symbols = Result.Symbols;
  Symbol New{.Varies = IsInFocus, .IsCounter = true};
  // To tell iterations apart, a run-time step is an extent, and the symbol numbers the trips.
  if (Query.Focus && !Step.constant() && !Symbols.varies(Step)) {
    New.Slope = IsFocus ? 1 : 0;
    Polynomial Trip = Polynomial::symbol(Symbols.add(New));
    Polynomial Pace = isUpward(Shape) ? Step : 0 - Step;
    Formula Advances = Shape.Relation == Operator::NotEqual
                           ? Formula::different(Step, 0)
                           : Formula::less(0, Pace) & Formula::atMost(Trip, Trip * Pace);
    Guard = Guard & Formula::atMost(0, Trip) & (Formula::same(Trip, 0) | Advances);
    return {Trip, Trip * Step};
  }
  New.IsNonNegative = isUpward(Shape) && Symbols.isNonNegative(Origin);
  New.Slope = IsFocus                    ? Step
              : Symbols.slope(Step) == 0 ? Symbols.slope(Origin)
                                         : Polynomial::invalid();
  New.IsSlopeRough = !IsFocus && Symbols.isSlopeRough(Origin);
  Polynomial Self = Polynomial::symbol(Symbols.add(New));
  return {Self, Self - Origin};
}

void Interpreter::runCounted(const Stmt &Loop, const LoopShape &Shape, const VariableSet &Stored) {
  const Variable &Counter = *Shape.Counter;
  bool IsFocus = &Loop == Query.Focus, IsPointer = Counter.Ty->isPointer();
  llvm::SaveAndRestore OuterHeader(IsInHeader, IsInHeader || IsFocus);
  Value First = evaluate(*Shape.First);
  const Polynomial Step = evaluateNumber(*Shape.Step);
  // A counter that goes on until it is equal to its bound may pass through zero on the way.
  const bool MayWrap = Shape.Relation == Operator::NotEqual && !IsPointer && Counter.Ty->Size < 8 &&
                       !(Counter.Ty->Signed && Counter.Ty->Size == 4);
  if (!MayWrap) {
    llvm::SaveAndRestore OuterSite(Math.Site, Loop.Value);
    First = Math.settle(*Counter.Ty, First);
  }
  Math.relyOn(*B.int64(), {.RestsOn = First.RestsOn});
  if (!IsFocus && Loop.Init && Loop.Init->Kind == StmtKind::Declare)
    declare(Counter);
  if (!IsFocus)
    initialize(Counter, First);

  llvm::SaveAndRestore OuterCounters(Counters);
  Counters.insert(&Counter);
  const llvm::SmallVector<Induction, 2> Inductions = inductionsOf(Loop, Stored);
  forget(Stored, Loop);
  bind(Counter, First);
  const Test Limit = readTest(Loop, Shape, Step);
  const Polynomial Origin = IsPointer ? 0 : First.Number;
  auto [Self, Travel] = addCounter(Shape, Origin, Step, IsFocus);
  bind(Counter, IsPointer ? Math.advance(First, Travel, Counter.Ty->Element->Size)
                          : Value{.Number = Origin + Travel, .MayHaveWrapped = MayWrap});
  Guard = Guard & rangeOf(Shape, Limit, Travel, Step);
  if (Step == 1 || Step == -1)
    for (const auto &[Var, Start, Amount] : Inductions)
      bind(*Var, Math.advance(Start, Travel * Step * Amount,
                              std::max<uint64_t>(Var->Ty->Element->Size, 1)));

  if (IsInFocus && (Step.constant() || Shape.Relation != Operator::NotEqual)) {
    const bool NumbersTrips = Travel != Self - Origin;
    Loops.back().Progress = NumbersTrips || Limit.IsUpward ? Self : 0 - Self;
    if (NumbersTrips || Step.constant())
      Loops.back().Pace = NumbersTrips ? 1 : std::abs(*Step.constant());
  }
  if (IsFocus) {
    Result.Counter = Self;
    IsInHeader = false;
  } else if (IsInFocus) {
    LaterTrips.push_back(Formula::different(Travel, 0));
    IsConditional |= Result.Symbols.slope(First.Number) != 0;
  }
  run(*Loop.Body);
}

} // namespace gangway
