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
  return Shape && !Exposed.contains(Shape->Counter) ? Shape : std::nullopt;
}

/// What holds of a counter that has gone Travel from its first value, and is bound to its symbol.
Formula Interpreter::rangeOf(const LoopShape &Shape, const Polynomial &Travel, const Value &Step) {
  Value Moving = evaluate(*Shape.Moving), Bound = evaluate(*Shape.Bound);
  noteComparison(Operator::Subtract, Moving, Bound);
  IsConditional |= Depth > 0 && (Result.Symbols.slope(Bound.Number) != 0 ||
                                 Result.Symbols.slope(Moving.Number) != 0);
  if (Shape.Relation == Operator::NotEqual)
    return {};
  bool IsUpward = isUpward(Shape);
  Polynomial Distance = IsUpward ? Travel : 0 - Travel;
  Formula Range = Formula::atMost(0, Distance);

  bool IsAmbiguous =
      isNearTop(*Shape.Bound->Ty, Bound.Number) && (!IsUpward || Bound.Number.constant() < 0);
  if (Moving.Target == Bound.Target && !IsAmbiguous)
    Range = Range & Arithmetic::compare(Shape.Relation, Moving.Number, Bound.Number);

  std::optional<int64_t> Pace = Step.Number.constant();
  if (Pace && std::abs(*Pace) > 1)
    Range = Range & Formula::same(Travel, unknown(*B.int64()).Number * *Pace);
  if (!Pace && !Query.Focus && !names(*Shape.TripCount, *Shape.Counter))
    if (Value Trips = evaluate(*Shape.TripCount); Trips.AtEntry) {
      Polynomial Furthest = (Math.fixed(*B.int64(), B.cast(B.int64(), Trips.AtEntry)).Number - 1) *
                            (IsUpward ? Step.Number : 0 - Step.Number);
      Range = Range & Formula::atMost(Distance, Furthest);
    }
  return Range;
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
  Value First = evaluate(*Shape.First), Step = evaluate(*Shape.Step);
  if (!IsFocus) {
    if (Loop.Init && Loop.Init->Kind == StmtKind::Declare)
      declare(Counter);
    initialize(Counter, First);
  }

  llvm::SaveAndRestore OuterCounters(Counters);
  Counters.insert(&Counter);
  forget(Stored, Loop);
  Polynomial Origin = IsPointer ? 0 : First.Number;
  auto [Self, Travel] = addCounter(Shape, Origin, Step.Number, IsFocus);
  bind(Counter,
       IsPointer ? Math.advance(First, Travel, Counter.Ty->Element->Size) : Value{Origin + Travel});
  Guard = Guard & rangeOf(Shape, Travel, Step);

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
