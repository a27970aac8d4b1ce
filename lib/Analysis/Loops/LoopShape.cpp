// A loop's test compares a moving side, which is the counter under conversions and with offsets,
// with a bound. The trip count comes from the moving side's first value, in the test's own type:
//
//   for (int i = a; i + 1 < n; i += 2)     a + 1 < n ? (n - (a + 1) - 1) / 2 + 1 : 0
//
// The difference is taken in unsigned 64 bits, where it is exact. A counter that wraps around
// with a step that is a power of two only comes back to values that it has had, so such a loop
// would never end. With other steps, the shape requires that the counter does not wrap around.
#include "Analysis/Loops/LoopShape.h"
#include "Analysis/Symbolic/Symbols.h"
#include "Analysis/Syntax.h"
#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

namespace gangway {
using namespace ir;

namespace {

llvm::Error notCounted(const llvm::Twine &Why) { return llvm::createStringError(Why); }

class ShapeFinder {
public:
  ShapeFinder(Module &M, UseAnalysis &Use, const Stmt &Loop)
      : B(M, Loop.Loc), Use(Use), Loop(Loop) {
    Shape.MayEndEarly = findExit(*Loop.Body, /*IsLoopBody=*/true) != nullptr;
  }

  llvm::Expected<LoopShape> find() {
    for (auto Stage : {&ShapeFinder::findCounter, &ShapeFinder::findFirst, &ShapeFinder::findTest,
                       &ShapeFinder::findStep, &ShapeFinder::checkBody, &ShapeFinder::count})
      if (llvm::Error Failure = (this->*Stage)())
        return Failure;
    Shape.Moving = Moving;
    Shape.Relation = Relation;
    Shape.Bound = Bound->Ty->isFloating() ? integerBound() : Bound;
    return Shape;
  }

private:
  const Type &counterType() const { return *Shape.Counter->Ty; }
  std::string counterName() const { return "'" + Shape.Counter->Name + "'"; }
  bool usesCounter(const Expr &Node) const { return names(Node, *Shape.Counter); }
  bool isUpward() const { return Relation == Operator::Less || Relation == Operator::LessEqual; }
  bool isInclusive() const {
    return Relation == Operator::LessEqual || Relation == Operator::GreaterEqual;
  }

  /// Node without the conversions that keep all the bits of the counter.
  const Expr &stripWidening(const Expr &Node) const {
    const Expr *Inner = &Node;
    while (Inner->Kind == ExprKind::Cast && Inner->Ty->Kind == TypeKind::Integer &&
           Inner->operand().Ty->Kind == TypeKind::Integer && Inner->Ty->Size >= counterType().Size)
      Inner = &Inner->operand();
    return *Inner;
  }

  /// Whether Node is the counter plus and minus other terms, which are then appended to Terms.
  bool isOffsetCounter(const Expr &Node, llvm::SmallVectorImpl<const Expr *> &Terms) const {
    const Expr &Sum = stripWidening(Node);
    if (loadedVariable(Sum) == Shape.Counter)
      return true;
    if (Sum.Kind != ExprKind::Binary || Sum.Ty->isFloating() ||
        (Sum.Op != Operator::Add && Sum.Op != Operator::Subtract))
      return false;
    unsigned Side = Sum.Op == Operator::Add && usesCounter(Sum.operand(1));
    const Expr &Term = Sum.operand(1 - Side);
    Terms.push_back(&Term);
    return Term.Ty->isInteger() && !usesCounter(Term) && isOffsetCounter(Sum.operand(Side), Terms);
  }

  llvm::Error findCounter() {
    if (Loop.Kind != StmtKind::For || !Loop.Step)
      return notCounted("it has no step such as '++i'");
    Shape.Counter = steppedVariable(Loop);
    if (!Shape.Counter)
      return notCounted("its step does not just advance one variable");
    const Type &Ty = counterType();
    if (Ty.isPointer() ? Ty.Element->Size == 0 : Ty.Kind != TypeKind::Integer || Ty.Size > 8)
      return notCounted(counterName() + " is neither a pointer nor an integer of up to 64 bits");
    return llvm::Error::success();
  }

  llvm::Error findFirst() {
    const Stmt *Init = Loop.Init;
    if (!Init) {
      Shape.First = B.load(Shape.Counter);
      return llvm::Error::success();
    }
    if (Init->Kind == StmtKind::Declare && Init->Var == Shape.Counter) {
      Shape.First = Init->Value;
    } else if (Init->Kind == StmtKind::Evaluate) {
      const Expr &Start = stripCasts(*Init->Value);
      if (Start.Kind == ExprKind::Assign && Start.Op == Operator::None &&
          isVariable(Start.operand(), *Shape.Counter))
        Shape.First = &Start.operand(1);
    }
    if (!Shape.First)
      return notCounted("its initialisation does not just give " + counterName() + " a value");
    Shape.First = B.cast(&counterType(), Shape.First);
    Invariants.push_back(Shape.First);
    return llvm::Error::success();
  }

  llvm::Error findTest() {
    if (!Loop.Value)
      return notCounted("it has no condition");
    readTest(Loop.Value);
    if (Moving && Moving->Kind == ExprKind::Cast && Moving->Ty->isFloating() &&
        isOrdering(Relation))
      Moving = &Moving->operand();
    if (!Moving || Relation == Operator::Equal || Moving->Ty->Size > 8 || usesCounter(*Bound) ||
        !isOffsetCounter(*Moving, Invariants))
      return notCounted("its condition does not compare " + counterName() + " with a bound");
    Invariants.push_back(Bound);
    return llvm::Error::success();
  }

  /// Reads `i < a && i < b` as `i < min(a, b)`.
  void readBothTests(const Expr &Both) {
    readTest(&Both.operand(0));
    const Expr *FirstMoving = std::exchange(Moving, nullptr), *FirstBound = Bound;
    Operator FirstRelation = Relation;
    readTest(&Both.operand(1));
    if (FirstMoving && Moving && FirstMoving->Ty != Moving->Ty && FirstRelation == Operator::Less &&
        Relation == Operator::Less && compareAsUnsigned(FirstMoving, FirstBound))
      compareAsUnsigned(Moving, Bound);
    if (!FirstMoving || !Moving || !equal(*FirstMoving, *Moving) || FirstRelation != Relation ||
        !isOrdering(Relation) || !Bound->Ty->isInteger()) {
      Moving = nullptr;
      return;
    }
    const Expr *Nearer = B.conditional(B.binary(Relation, FirstBound, Bound), FirstBound, Bound);
    // The first test may be what makes the second bound safe to work out.
    Bound = may(*Bound, May::Trap)
                ? B.conditional(B.binary(Relation, firstMoving(), FirstBound), Nearer, FirstBound)
                : Nearer;
  }

  /// Turns `Left < Right` into a test of unsigned 64-bit values, if Left is a counter that is never
  /// negative. Two tests in different types can then be joined.
  bool compareAsUnsigned(const Expr *&Left, const Expr *&Right) const {
    if (loadedVariable(stripWidening(*Left)) != Shape.Counter || !Right->Ty->isInteger() ||
        Right->Ty->Size > 8 ||
        (counterType().Signed && constantValue(*Shape.First).value_or(-1) < 0))
      return false;
    const Expr *Zero = B.integer(Right->Ty, 0);
    if (Right->Ty->Signed)
      Right = B.conditional(B.binary(Operator::Greater, Right, Zero), Right, Zero);
    Left = B.cast(B.uint64(), B.load(Shape.Counter));
    Right = B.cast(B.uint64(), Right);
    return true;
  }

  const Expr *firstMoving() const {
    return rewrite(B.M, *Moving, [&](const Expr &Node) {
      return loadedVariable(Node) == Shape.Counter ? Shape.First : nullptr;
    });
  }

  /// Sets Moving, Relation and Bound if Test is a comparison.
  void readTest(const Expr *Test) {
    if (Test->Op == Operator::LogicalAnd)
      return readBothTests(*Test);
    bool IsNegated = false;
    while (Test->Ty->isInteger() && !Test->Operands.empty() &&
           (Test->Op == Operator::Not || Test->Kind == ExprKind::Cast) &&
           stripCasts(Test->operand()).Ty->Kind == TypeKind::Bool) {
      IsNegated ^= Test->Op == Operator::Not;
      Test = &Test->operand();
    }
    if (Test->Kind == ExprKind::Cast) {
      Relation = Operator::NotEqual;
      Moving = &Test->operand();
      Bound = Moving->Ty->isInteger() ? B.integer(Moving->Ty, 0) : B.zero(Moving->Ty);
    } else if (Test->Kind == ExprKind::Binary && isComparison(Test->Op)) {
      bool IsOnRight = usesCounter(Test->operand(1));
      Relation = IsOnRight ? mirrored(Test->Op) : Test->Op;
      Moving = &Test->operand(IsOnRight);
      Bound = &Test->operand(!IsOnRight);
    }
    if (IsNegated)
      Relation = negated(Relation);
  }

  llvm::Error findStep() {
    const Expr &Update = stripCasts(*Loop.Step);
    Operator Op = Update.Op;
    const Expr *Amount = &Update.operand(1);
    if (Op == Operator::None) {
      const Expr &Sum = stripWidening(*Amount);
      llvm::SmallVector<const Expr *> Terms;
      if (isOffsetCounter(Sum, Terms) && Terms.size() == 1) {
        Op = Sum.Op;
        Amount = Terms.front();
      }
    }
    if ((Op != Operator::Add && Op != Operator::Subtract) || !Amount->Ty->isInteger() ||
        usesCounter(*Amount))
      return notCounted("its step does not add a fixed integer to " + counterName());
    Invariants.push_back(Amount);

    // Adding to a counter works modulo its width: for an unsigned int, 0xffffffff is -1.
    bool Subtracts = Op == Operator::Subtract;
    if (std::optional<int64_t> Value = constantValue(*Amount)) {
      uint64_t Bits = Subtracts ? -static_cast<uint64_t>(*Value) : *Value;
      Shape.Step = B.integer(B.int64(), llvm::SignExtend64(Bits, counterType().Size * 8));
      return llvm::Error::success();
    }
    if (isOrdering(Relation) && Subtracts == isUpward() && !Amount->Ty->Signed)
      return notCounted("its step moves " + counterName() + " away from the bound");
    Shape.Step = B.cast(B.int64(), Amount);
    if (Subtracts)
      Shape.Step = B.unary(Operator::Negate, Shape.Step);
    return llvm::Error::success();
  }

  llvm::Error checkBody() {
    const Uses &Body = Use.ofFinal(*Loop.Body);
    if (Body.Stored.contains(Shape.Counter))
      return notCounted("its body changes " + counterName());
    for (const Expr *Part : Invariants)
      if (llvm::Error Failure = checkInvariant(*Part, Body))
        return Failure;
    return llvm::Error::success();
  }

  llvm::Error checkInvariant(const Expr &Part, const Uses &Body) {
    if (constantValue(Part))
      return llvm::Error::success();
    Uses Own = Use.of(Part);
    // A directive is the user's word that a function which we cannot see is fit for a bound.
    bool IsVouchedFor = Loop.Acc && Own.CallsUnseen && !anyExpr(Part, [](const Expr &Node) {
                          return Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic;
                        });
    Own.Stops = false;
    if (!IsVouchedFor && (!Own.Stored.empty() || Own.hasOtherEffects()))
      return notCounted("'" + toString(Part) + "' has side effects");
    for (const Variable *Var : Own.Read)
      if (Var->Ty->isScalar() && Body.Stored.contains(Var))
        return notCounted("its body changes '" + Var->Name + "', on which its bounds depend");
    const Expr *Changed = nullptr;
    forEachExpr(Part, [&](const Expr &Node) {
      if (Node.Kind == ExprKind::Load && !loadedVariable(Node) && isAssigned(Node.operand()))
        Changed = &Node;
    });
    if (Changed)
      return notCounted("its body changes '" + toString(*Changed) +
                        "', on which its bounds depend");
    return llvm::Error::success();
  }

  bool isAssigned(const Expr &Object) const {
    return anyExpr(*Loop.Body, [&](const Expr &Node) {
      return Node.Kind == ExprKind::Assign && equal(Node.operand(), Object);
    });
  }

  /// The integer that stands for a floating bound: `i < 2.5` is `i < 3`.
  const Expr *integerBound() const {
    bool RoundsUp = isUpward() != isInclusive();
    if (Bound->Kind == ExprKind::Float && std::abs(Bound->Real) < 0x1p62)
      return B.integer(B.int64(), static_cast<int64_t>(RoundsUp ? std::ceil(Bound->Real)
                                                                : std::floor(Bound->Real)));
    const Expr *Truncated = B.cast(B.int64(), Bound);
    const Expr *IsShort = B.binary(RoundsUp ? Operator::Less : Operator::Greater,
                                   B.cast(Bound->Ty, Truncated), Bound);
    return B.binary(RoundsUp ? Operator::Add : Operator::Subtract, Truncated,
                    B.cast(B.int64(), IsShort));
  }

  const Expr *distance(const Expr *From, const Expr *To) const {
    if (From->Ty->isPointer())
      return B.cast(B.uint64(), B.binary(Operator::Subtract, To, From));
    return B.binary(Operator::Subtract, B.cast(B.uint64(), To), B.cast(B.uint64(), From));
  }

  /// Reads the test of `for (unsigned i = n - 1; i < n; i--)` as `i + 1 > 0`, since that loop ends
  /// when its counter wraps around.
  void readWrappingCountdown() {
    const Type &Ty = counterType();
    const Expr &Start = stripWidening(*Shape.First);
    if (Relation != Operator::Less || constantValue(*Shape.Step) != -1 || !Ty.isInteger() ||
        Ty.Signed || !loadedVariable(*Moving) || Start.Kind != ExprKind::Binary ||
        Start.Op != Operator::Subtract || constantValue(Start.operand(1)) != 1 ||
        (!Start.Ty->Signed && Start.Ty->Size < Ty.Size) ||
        !equal(*B.cast(&Ty, &Start.operand()), *Bound))
      return;
    Moving = B.binary(Operator::Add, Moving, B.integer(&Ty, 1));
    Relation = Operator::Greater;
    Bound = B.integer(&Ty, 0);
  }

  llvm::Error count() {
    readWrappingCountdown();
    const Expr *Start = firstMoving();
    std::optional<int64_t> Step = constantValue(*Shape.Step);
    if (Step == 0)
      return notCounted("its step is zero");
    if (Relation == Operator::NotEqual) {
      Shape.EndsWhenEqual = true;
      bool MayWrap = !counterType().isPointer() &&
                     !(counterType().Signed && counterType().Size >= 4 && Moving->Ty->Signed);
      if (MayWrap || !Step)
        return countUntilEqual(Start, MayWrap);
      Relation = *Step > 0 ? Operator::Less : Operator::Greater;
      requireBoundAhead(Start, *Step);
    }
    if (Step && (*Step > 0) != isUpward())
      return notCounted("its step moves " + counterName() + " away from the bound");
    countOrdered(Start);
    requireNoWrap(Start, Step);
    if (Bound->Ty->isFloating() && Bound->Ty->Size == 4 && counterType().Size > 2) {
      const Expr *Exact = B.floating(Bound->Ty, 1 << 24);
      if (Bound->Kind != ExprKind::Float || std::abs(Bound->Real) > Exact->Real)
        require(
            B.binary(Operator::LessEqual, isUpward() ? Bound : B.cast(Bound->Ty, Start), Exact));
    }
    if (Relation == Operator::Less && Step == 1 && Bound->Ty == &counterType() &&
        loadedVariable(*Moving))
      Shape.Limit = Bound;
    Shape.MostTrips = mostTrips(Step);
    return llvm::Error::success();
  }

  void require(const Expr *Condition) {
    if (constantValue(*Condition).value_or(0) == 0)
      Shape.Requires =
          Shape.Requires ? B.binary(Operator::LogicalAnd, Shape.Requires, Condition) : Condition;
  }

  /// A loop that may be left early need never meet its bound, as with a limit of -1 for none.
  void requireBoundAhead(const Expr *Start, int64_t Step) {
    if (!Shape.MayEndEarly)
      return;
    const Expr *Span =
        B.cast(B.int64(), Step > 0 ? distance(Start, Bound) : distance(Bound, Start));
    require(B.binary(Operator::GreaterEqual, Span, B.integer(B.int64(), 0)));
    if (std::abs(Step) != 1)
      require(B.binary(Operator::Equal, B.binary(Operator::Remainder, Span, Shape.Step),
                       B.integer(B.int64(), 0)));
  }

  /// The value that fails the test must fit the types of the counter and of the moving side.
  void requireNoWrap(const Expr *Start, std::optional<int64_t> Step) {
    if (Step && llvm::isPowerOf2_64(llvm::AbsoluteValue(*Step)) && !Shape.MayEndEarly)
      return;
    if (Step && llvm::AbsoluteValue(*Step) == 1 && !isInclusive() && Bound->Ty == &counterType() &&
        loadedVariable(*Moving))
      return;
    const Expr *Travel =
        B.binary(Operator::Multiply, B.cast(B.int64(), Shape.TripCount), Shape.Step);
    for (const Expr *From : {Shape.First, Start}) {
      const Type &Ty = *From->Ty;
      if (!Ty.isInteger() || Ty.Size > 4 || (Ty.Size == 4 && Ty.Signed))
        continue;
      const auto [Least, Greatest] = limitsOf(Ty);
      const Expr *Last = B.binary(Operator::Add, B.cast(B.int64(), From), Travel);
      require(isUpward() ? B.binary(Operator::LessEqual, Last, B.integer(B.int64(), Greatest))
                         : B.binary(Operator::GreaterEqual, Last, B.integer(B.int64(), Least)));
      if (loadedVariable(*Moving))
        break;
    }
  }

  void countOrdered(const Expr *Start) {
    const Expr *End = Bound;
    const Expr *Runs = B.binary(mirrored(Relation), Bound, B.cast(Bound->Ty, Start));
    if (Bound->Ty->isFloating()) {
      End = integerBound();
      if (constantValue(*End) && preservesValues(*Start->Ty, *End->Ty))
        Runs = B.binary(mirrored(Relation), End, B.cast(End->Ty, Start));
    }
    const Expr *Span = isUpward() ? distance(Start, End) : distance(End, Start);
    const Expr *Pace = Shape.Step;
    if (!isUpward())
      Pace = Pace->Op == Operator::Negate ? &Pace->operand() : B.unary(Operator::Negate, Pace);
    Pace = B.cast(B.uint64(), Pace);

    const Expr *One = B.integer(B.uint64(), 1), *Trips = Span;
    if (isInclusive() || constantValue(*Pace) != 1) {
      if (!isInclusive())
        Span = B.binary(Operator::Subtract, Span, One);
      if (constantValue(*Pace) != 1)
        Span = B.binary(Operator::Divide, Span, Pace);
      Trips = B.binary(Operator::Add, Span, One);
    }
    bool IsNeverNegative = Relation == Operator::Less && Trips == Span && Bound->Ty->isInteger() &&
                           !Bound->Ty->Signed && constantValue(*Start) == 0;
    Shape.TripCount =
        IsNeverNegative ? Trips : B.conditional(Runs, Trips, B.integer(B.uint64(), 0));
  }

  /// Counts a loop that tests with `!=` and whose direction does not show in its form.
  llvm::Error countUntilEqual(const Expr *Start, bool MayWrap) {
    std::optional<int64_t> Step = constantValue(*Shape.Step);
    if (MayWrap && Step) {
      uint64_t Pace = llvm::AbsoluteValue(*Step);
      const Expr *Span = *Step > 0 ? distance(Start, Bound) : distance(Bound, Start);
      if (!llvm::isPowerOf2_64(Pace))
        return notCounted(counterName() + " may step over its bound");
      Span = B.cast(B.uint64(), B.cast(B.M.integerType(counterType().Size, false), Span));
      Shape.TripCount = B.binary(Operator::Divide, Span, B.integer(B.uint64(), Pace));
      if (counterType().Size == 8) {
        Relation = *Step > 0 ? Operator::Less : Operator::Greater;
        requireBoundAhead(Start, *Step);
      } else if (Shape.MayEndEarly && (Pace != 1 || Moving->Ty != &counterType())) {
        return notCounted(counterName() + " may never meet its bound");
      }
    } else {
      const Expr *Trips =
          B.binary(Operator::Divide, B.cast(B.int64(), distance(Start, Bound)), Shape.Step);
      Shape.TripCount = B.conditional(B.binary(Operator::NotEqual, Start, Bound),
                                      B.cast(B.uint64(), Trips), B.integer(B.uint64(), 0));
      if (MayWrap && counterType().Size < 8)
        require(B.binary(Operator::LogicalAnd,
                         B.binary(Operator::GreaterEqual, B.cast(B.int64(), Shape.TripCount),
                                  B.integer(B.int64(), 0)),
                         B.binary(Operator::Equal,
                                  B.binary(Operator::Multiply, Shape.TripCount, Shape.Step),
                                  distance(Start, Bound))));
    }
    Shape.MostTrips =
        constantValue(*Shape.TripCount).value_or(llvm::maxUIntN(counterType().Size * 8));
    return llvm::Error::success();
  }

  uint64_t mostTrips(std::optional<int64_t> Step) const {
    if (std::optional<int64_t> Trips = constantValue(*Shape.TripCount))
      return *Trips;
    const Type &Ty = counterType();
    if (Ty.isPointer())
      return INT64_MAX / Ty.Element->Size;
    unsigned Bits = Ty.Size * 8;
    uint64_t Highest = Ty.Signed ? llvm::maxIntN(Bits) : llvm::maxUIntN(Bits);
    uint64_t Lowest = Ty.Signed ? llvm::minIntN(Bits) : 0;
    if (std::optional<int64_t> First = constantValue(*Shape.First))
      (isUpward() ? Lowest : Highest) = *First;
    uint64_t Steps = (Highest - Lowest) / llvm::AbsoluteValue(Step.value_or(1));
    return Shape.Limit ? Steps : llvm::SaturatingAdd<uint64_t>(Steps, 1);
  }

  Builder B;
  UseAnalysis &Use;
  const Stmt &Loop;

  LoopShape Shape;
  /// The loop goes on while `Moving Relation Bound`.
  const Expr *Moving = nullptr, *Bound = nullptr;
  Operator Relation = Operator::None;
  llvm::SmallVector<const Expr *> Invariants;
};

} // namespace

const Expr *LoopShape::valueAt(const Builder &B, const Expr *Iteration) const {
  const Type *Ty = Counter->Ty;
  if (Ty->isPointer())
    return B.binary(Operator::Add, First,
                    B.binary(Operator::Multiply, B.cast(B.int64(), Iteration), Step));
  // Counting up from zero or above, no partial result exceeds the value. Otherwise unsigned
  // arithmetic lets them wrap around.
  std::optional<int64_t> Pace = constantValue(*Step);
  bool StaysInRange = constantValue(*First).value_or(-1) >= 0 && Pace > 0;
  const Type *Work = B.M.integerType(std::max<unsigned>(Ty->Size, 4), Ty->Signed && StaysInRange);
  bool Subtracts = Pace && *Pace < 0;
  const Expr *Stride = B.cast(Work, Subtracts ? B.unary(Operator::Negate, Step) : Step);
  const Expr *Offset = B.binary(Operator::Multiply, B.cast(Work, Iteration), Stride);
  return B.cast(
      Ty, B.binary(Subtracts ? Operator::Subtract : Operator::Add, B.cast(Work, First), Offset));
}

llvm::Expected<LoopShape> analyzeLoopShape(Module &M, UseAnalysis &Use, const Stmt &Loop) {
  llvm::Expected<LoopShape> Shape = analyzeConditionalShape(M, Use, Loop);
  if (Shape && Shape->Requires)
    return notCounted("'" + Shape->Counter->Name + "' may leave the range that its test can hold");
  return Shape;
}

llvm::Expected<LoopShape> analyzeConditionalShape(Module &M, UseAnalysis &Use, const Stmt &Loop) {
  if (const Stmt *Exit = findExit(*Loop.Body, /*IsLoopBody=*/true))
    return notCounted(llvm::Twine("it can be left by the ") +
                      (Exit->Kind == StmtKind::Break  ? "break"
                       : Exit->Kind == StmtKind::Goto ? "goto"
                                                      : "return") +
                      " at line " + llvm::Twine(Exit->Loc.Line));
  return ShapeFinder(M, Use, Loop).find();
}

std::optional<LoopShape> analyzeLoopHeader(Module &M, UseAnalysis &Use, const Stmt &Loop) {
  return llvm::expectedToOptional(ShapeFinder(M, Use, Loop).find());
}

} // namespace gangway
