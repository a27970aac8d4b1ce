#include "Analysis/Symbolic/Values.h"
#include "Analysis/Syntax.h"
#include "IR/Fold.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace gangway {
using namespace ir;

namespace {

bool isWord(const Type &Ty) { return Ty.isInteger() && Ty.Size <= 8; }

/// Looking through scalars shares subtrees, so their printed size could grow exponentially.
const Expr *ifSmall(const Expr *Node) {
  constexpr unsigned MostNodes = 200;
  unsigned Count = 0;
  return Node && !anyExpr(*Node, [&](const Expr &) { return ++Count > MostNodes; }) ? Node
                                                                                    : nullptr;
}

Formula between(const Polynomial &Low, const Polynomial &Middle, const Polynomial &High) {
  return Formula::atMost(Low, Middle) & Formula::atMost(Middle, High);
}

bool hasCoefficientOver(const Polynomial &Number, int64_t Limit) {
  return llvm::any_of(Number.terms(), [&](const auto &Term) {
    return !Term.first.empty() && std::abs(Term.second) > Limit;
  });
}

/// A multiplier that fills half of Ty belongs to a hash rather than to a subscript.
bool isMeantToWrap(const Type &Ty, const Polynomial &Number) {
  return hasCoefficientOver(Number, int64_t(1) << Ty.Size * 4);
}

/// In a sum, 0xffffffffu is -1.
Polynomial asAddend(const Type &Ty, const Polynomial &Number) {
  return Ty.Size == 4 && isNearTop(Ty, Number) ? llvm::SignExtend64<32>(*Number.constant())
                                               : Number;
}

} // namespace

bool isNearTop(const Type &Ty, const Polynomial &Number) {
  constexpr int64_t Margin = 1 << 16;
  int64_t Constant = Number.constant().value_or(0);
  return Ty.isInteger() && !Ty.Signed &&
         (Constant < 0 || (Ty.Size == 4 && Constant > UINT32_MAX - Margin));
}

Value Arithmetic::constant(const Expr &Node) const {
  return {.Number = constantValue(Node).value_or(0), .AtEntry = isWord(*Node.Ty) ? &Node : nullptr};
}

Symbol Arithmetic::dependingOn(llvm::ArrayRef<Value> Inputs) const {
  Symbol New;
  auto Inherit = [&](const Polynomial &Part) {
    New.Varies |= Symbols.varies(Part);
    New.IsData |= Symbols.isData(Part);
    if (Symbols.slope(Part) != 0)
      New.Slope = Polynomial::invalid();
  };
  for (const Value &Input : Inputs) {
    Inherit(Input.Number);
    llvm::for_each(Input.Target.Hops, Inherit);
  }
  return New;
}

Value Arithmetic::make(const Type &Ty, Symbol New) {
  const Expr *AtEntry = New.AtEntry = isWord(Ty) ? ifSmall(New.AtEntry) : nullptr;
  if (AtEntry && constantValue(*AtEntry))
    return constant(*AtEntry);
  if (std::optional<SymbolId> Known = AtEntry ? Symbols.find(*AtEntry) : std::nullopt)
    return {.Number = Polynomial::symbol(*Known), .AtEntry = AtEntry};
  Polynomial Number = Polynomial::symbol(Symbols.add(std::move(New)));
  return Ty.isPointer() ? Value{.Target{.Hops{Number}}}
                        : Value{.Number = Number, .AtEntry = AtEntry};
}

Value Arithmetic::opaque(const Type &Ty, llvm::ArrayRef<Value> Inputs) {
  Symbol New = dependingOn(Inputs);
  New.IsData = true;
  return make(Ty, std::move(New));
}

Value Arithmetic::unknown(const Type &Ty, bool Varies) {
  return make(Ty, {.Varies = Varies, .IsData = true, .Slope = Varies ? Polynomial::invalid() : 0});
}

Value Arithmetic::fixed(const Type &Ty, const Expr *AtEntry) {
  return make(Ty, {.IsNonNegative = Ty.isInteger() && !Ty.Signed, .AtEntry = AtEntry});
}

Value Arithmetic::exactly(const Type &Ty, const Polynomial &Number, const Expr *AtEntry,
                          llvm::ArrayRef<Value> Inputs) {
  if (AtEntry && constantValue(*AtEntry) && *constantValue(*AtEntry) != INT64_MIN)
    return constant(*AtEntry);
  if (Number.isValid() && (Ty.Signed || !isMeantToWrap(Ty, Number)))
    return {.Number = Number, .AtEntry = ifSmall(AtEntry)};
  return opaque(Ty, Inputs);
}

Value Arithmetic::truthValue(Outcomes Truth, const Expr *AtEntry, llvm::ArrayRef<Value> Inputs) {
  Symbol New = dependingOn(Inputs);
  Polynomial Self = Polynomial::symbol(Symbols.next());
  New.IsNonNegative = true;
  New.AtEntry = AtEntry;
  // Where the comparison says nothing, the symbol at least ties its two outcomes together.
  const bool SaysNothing = Truth.IfTrue.isTrue() && Truth.IfFalse.isTrue();
  New.Facts = SaysNothing ? between(0, Self, 1)
                          : (Formula::same(Self, 1) & Truth.IfTrue) |
                                (Formula::same(Self, 0) & Truth.IfFalse);
  Value Result = make(*B.M.boolType(), std::move(New));
  if (!SaysNothing)
    Result.Truth = std::move(Truth);
  return Result;
}

Outcomes Arithmetic::outcomes(const Value &Condition) {
  if (Condition.Truth)
    return *Condition.Truth;
  return {Formula::atMost(1, Condition.Number), Formula::same(Condition.Number, 0)};
}

Formula Arithmetic::compare(Operator Op, const Polynomial &Left, const Polynomial &Right) {
  switch (Op) {
  case Operator::Less:
    return Formula::less(Left, Right);
  case Operator::LessEqual:
    return Formula::atMost(Left, Right);
  case Operator::Equal:
    return Formula::same(Left, Right);
  case Operator::NotEqual:
    return Formula::different(Left, Right);
  default:
    return compare(mirrored(Op), Right, Left);
  }
}

Formula Arithmetic::compareAs(const Type &Ty, Operator Op, const Value &Left,
                              const Value &Right) const {
  if (!(isWord(Ty) || (Ty.isPointer() && Left.Target == Right.Target)))
    return {};
  Formula Plain = compare(Op, Left.Number, Right.Number);
  if (Ty.Signed || Ty.isPointer())
    return Plain;
  if (isNearTop(Ty, Left.Number) || isNearTop(Ty, Right.Number))
    return {};
  if (!isOrdering(Op))
    return Plain;
  // A negative number is greater, as an unsigned one, than any other.
  auto Negative = [&](const Value &Side) {
    return Symbols.isNonNegative(Side.Number) ? Formula::never() : Formula::less(Side.Number, 0);
  };
  auto NotNegative = [&](const Value &Side) {
    return Symbols.isNonNegative(Side.Number) ? Formula() : Formula::atMost(0, Side.Number);
  };
  bool IsRightGreater = Op == Operator::Less || Op == Operator::LessEqual;
  const Value &Lesser = IsRightGreater ? Left : Right, &Greater = IsRightGreater ? Right : Left;
  return (Plain & (NotNegative(Lesser) | Negative(Greater))) |
         (NotNegative(Lesser) & Negative(Greater));
}

const Expr *Arithmetic::combineAtEntry(Operator Op, const Value &Left, const Value &Right) const {
  if (!Left.AtEntry || !Right.AtEntry)
    return nullptr;
  const Expr *Result = B.binary(Op, Left.AtEntry, Right.AtEntry);
  bool MayTrap = (Op == Operator::Divide || Op == Operator::Remainder) &&
                 constantValue(*Right.AtEntry).value_or(0) == 0;
  return MayTrap ? B.conditional(Right.AtEntry, Result, B.integer(Result->Ty, 0)) : Result;
}

Value Arithmetic::unary(Operator Op, const Type &Ty, const Value &Operand) {
  const Expr *AtEntry = Operand.AtEntry ? B.unary(Op, Operand.AtEntry) : nullptr;
  if (Op == Operator::Not) {
    Outcomes Truth = outcomes(Operand);
    return truthValue({Truth.IfFalse, Truth.IfTrue}, AtEntry, Operand);
  }
  if (!isWord(Ty))
    return opaque(Ty, Operand);
  return exactly(Ty, (Op == Operator::Negate ? 0 : -1) - Operand.Number, AtEntry, Operand);
}

Value Arithmetic::binary(Operator Op, const Type &Ty, const Value &Left, const Value &Right) {
  if (Op == Operator::LogicalAnd || Op == Operator::LogicalOr) {
    Outcomes One = outcomes(Left), Other = outcomes(Right);
    Outcomes Truth = Op == Operator::LogicalAnd
                         ? Outcomes{One.IfTrue & Other.IfTrue, One.IfFalse | Other.IfFalse}
                         : Outcomes{One.IfTrue | Other.IfTrue, One.IfFalse & Other.IfFalse};
    return truthValue(Truth, combineAtEntry(Op, Left, Right), {Left, Right});
  }
  if (isComparison(Op))
    return truthValue({compareAs(Ty, Op, Left, Right), compareAs(Ty, negated(Op), Left, Right)},
                      combineAtEntry(Op, Left, Right), {Left, Right});
  if (Ty.isPointer())
    return difference(Ty, Left, Right);
  return isWord(Ty) ? integerBinary(Op, Ty, Left, Right) : opaque(Ty, {Left, Right});
}

void Arithmetic::noteDivision(Operator Op, const Value &Left, const Value &Right,
                              const Value &Result) {
  if ((Op != Operator::Divide && Op != Operator::Remainder) || Result.Number.constant())
    return;
  auto Same = llvm::find_if(Divisions, [&](const Division &Old) {
    return Old.Left == Left.Number && Old.Right == Right.Number;
  });
  if (Same == Divisions.end())
    Same = Divisions.insert(Same, {Left.Number, Right.Number});
  (Op == Operator::Divide ? Same->Quotient : Same->Remainder) = Result.Number;
}

Polynomial Arithmetic::recombine(Polynomial Number) const {
  for (const auto &[Left, Right, Quotient, Remainder] : llvm::reverse(Divisions)) {
    if (!Quotient || !Remainder)
      continue;
    Polynomial Times = Number.divide(*Remainder).Quotient;
    Polynomial Joined = Number + Times * (Left - *Quotient * Right - *Remainder);
    if (Joined.divide(*Quotient).Quotient == 0)
      Number = Joined;
  }
  return Number;
}

Value Arithmetic::advance(Value Pointer, const Polynomial &Count, uint64_t Size) {
  Polynomial Offset = recombine(Pointer.Number + Count * static_cast<int64_t>(Size));
  Pointer.Number = Offset.isValid() ? Offset : opaque(*B.int64(), {Pointer, {Count}}).Number;
  return Pointer;
}

Value Arithmetic::difference(const Type &Ty, const Value &Left, const Value &Right) {
  auto [Count, Rest] = (Left.Number - Right.Number).divide(std::max<int64_t>(Ty.Element->Size, 1));
  if (Left.Target == Right.Target && Rest == 0)
    return {Count};
  return opaque(*B.int64(), {Left, Right});
}

/// Spare is a symbol that nothing else speaks of.
Formula Arithmetic::factsOf(Operator Op, const Type &Ty, const Polynomial &Left,
                            const Polynomial &Right, const Polynomial &Result,
                            const Polynomial &Spare) const {
  std::optional<int64_t> Constant = Right.constant();
  bool IsMask = Op == Operator::And && Constant >= 0;
  if (IsMask)
    return between(0, Result, Right) &
           (llvm::isMask_64(*Constant) ? Formula::same(Left, Spare * (Right + 1) + Result)
                                       : Formula());
  Formula IfNegative = Symbols.isNonNegative(Left) ? Formula::never() : Formula::less(Left, 0);
  if (Op == Operator::ShiftRight && Constant >= 0 && Constant < 62) {
    int64_t Divisor = int64_t(1) << *Constant;
    return between(0, Left - Result * Divisor, Divisor - 1) |
           (Ty.Signed ? Formula::never() : IfNegative);
  }
  if (Op != Operator::Divide && Op != Operator::Remainder)
    return {};
  const Polynomial &Quotient = Op == Operator::Divide ? Result : Spare;
  Polynomial Rest = Op == Operator::Divide ? Left - Result * Right : Result;
  // Division by zero never runs, and may be taken to give zero.
  Formula BadDivisor = Formula::atMost(Right, 0) &
                       (Op == Operator::Remainder ? between(Right, Result, 0 - Right)
                                                  : between(0 - Left, Result, Left) | IfNegative);
  // `i * 40503u % n` scatters, and may well wrap around before it divides.
  constexpr int64_t GreatestPlainFactor = 64;
  if (!Ty.Signed && hasCoefficientOver(Left, GreatestPlainFactor))
    return Op == Operator::Remainder ? between(0, Rest, Right - 1) | BadDivisor : Formula();
  Formula Exact = Formula::same(Left, Quotient * Right + Rest);
  // Products are only symbols to isl, so the common case of `(i + 1) % n` is spelled out.
  Formula Cases = Constant
                      ? Formula()
                      : (Formula::same(Quotient, 0) & Formula::same(Rest, Left)) |
                            (Formula::atMost(1, Quotient) & Formula::atMost(Rest + Right, Left));
  Formula Positive = Formula::atMost(0, Left) & between(0, Rest, Right - 1) & Exact & Cases;
  Formula Negative;
  if (!Ty.Signed && Op == Operator::Remainder)
    Negative = between(0, Rest, Right - 1);
  // `bins[key[i] % n]` is left with no lower bound, rather than a section that starts at 1 - n.
  if (Ty.Signed && !Symbols.isData(Left))
    Negative = between(1 - Right, Rest, 0) & Formula::atMost(Left, Rest) & Exact;
  return Positive | (IfNegative & Negative) | BadDivisor;
}

Value Arithmetic::integerBinary(Operator Op, const Type &Ty, const Value &Left,
                                const Value &Right) {
  const Expr *AtEntry = combineAtEntry(Op, Left, Right);
  std::optional<int64_t> Constant = Right.Number.constant();
  if (Op == Operator::Add)
    return exactly(Ty, asAddend(Ty, Left.Number) + asAddend(Ty, Right.Number), AtEntry,
                   {Left, Right});
  if (Op == Operator::Subtract)
    return exactly(Ty, Left.Number - Right.Number, AtEntry, {Left, Right});
  if (Op == Operator::Multiply)
    return exactly(Ty, Left.Number * Right.Number, AtEntry, {Left, Right});
  if (Op == Operator::ShiftLeft && Constant >= 0 && Constant < 24)
    return exactly(Ty, Left.Number * (int64_t(1) << *Constant), AtEntry, {Left, Right});

  Polynomial Spare = opaque(*B.int64(), {Left, Right}).Number;
  Symbol New = dependingOn({Left, Right});
  New.AtEntry = AtEntry;
  New.Facts = factsOf(Op, Ty, Left.Number, Right.Number, Polynomial::symbol(Symbols.next()), Spare);
  if (!New.Facts.isTrue() && !New.Slope.isValid() && Symbols.slope(Right.Number) == 0) {
    New.Slope = Symbols.slope(Left.Number);
    New.IsSlopeRough = true;
  }
  Value Result = make(Ty, std::move(New));
  noteDivision(Op, Left, Right, Result);
  return Result;
}

Value Arithmetic::convert(const Type &From, const Type &To, const Value &Operand) {
  if (&From == &To || (From.isPointer() && To.isPointer()))
    return Operand;
  const Expr *AtEntry = Operand.AtEntry && isWord(To) ? B.cast(&To, Operand.AtEntry) : nullptr;
  if (To.Kind == TypeKind::Bool) {
    Outcomes Truth{Formula::different(Operand.Number, 0), Formula::same(Operand.Number, 0)};
    return truthValue(Operand.Truth.value_or(isWord(From) ? Truth : Outcomes()), AtEntry, Operand);
  }
  if (!isWord(From) || !isWord(To))
    return opaque(To, Operand);
  if (AtEntry && constantValue(*AtEntry))
    return exactly(To, *constantValue(*AtEntry), AtEntry, Operand);
  if (To.Size >= 4 && !holdsAllOf(To, From) && isMeantToWrap(To, Operand.Number))
    return opaque(To, Operand);
  // Where the host can repeat a conversion that may change the value, nothing need be assumed.
  bool MayChange = !holdsAllOf(To, From) && (To.Signed || To.Size < From.Size);
  if ((To.Size < 4 && !holdsAllOf(To, From)) || (MayChange && AtEntry)) {
    Symbol New = dependingOn(Operand);
    New.AtEntry = AtEntry;
    if (To.Size < 4 && !New.IsData) {
      Polynomial Turns = opaque(*B.int64(), Operand).Number,
                 Self = Polynomial::symbol(Symbols.next());
      int64_t Period = int64_t(1) << To.Size * 8, Lowest = To.Signed ? -Period / 2 : 0;
      New.Facts = between(Lowest, Self, Lowest + Period - 1) &
                  Formula::same(Operand.Number, Self + Turns * Period);
    }
    return make(To, std::move(New));
  }
  return {.Number = Operand.Number, .Truth = Operand.Truth, .AtEntry = ifSmall(AtEntry)};
}

Value Arithmetic::choose(const Type &Ty, const Value &Condition, const Value &Then,
                         const Value &Else) {
  Outcomes Truth = outcomes(Condition);
  const bool AreInOneBlock = Then.Target == Else.Target &&
                             Then.Target.Restrict == Else.Target.Restrict &&
                             Then.Target.IsPrivateCopy == Else.Target.IsPrivateCopy;
  if (Truth.IfFalse.isFalse() || (AreInOneBlock && Then.Number == Else.Number))
    return Then;
  if (Truth.IfTrue.isFalse())
    return Else;
  if (!isWord(Ty) && !(Ty.isPointer() && AreInOneBlock))
    return opaque(Ty, {Condition, Then, Else});

  Symbol New = dependingOn({Condition, Then, Else});
  Polynomial Self = Polynomial::symbol(Symbols.next());
  New.Facts = (Formula::same(Self, Then.Number) & Truth.IfTrue) |
              (Formula::same(Self, Else.Number) & Truth.IfFalse);
  if (Condition.AtEntry && Then.AtEntry && Else.AtEntry)
    New.AtEntry = B.cast(&Ty, B.conditional(Condition.AtEntry, Then.AtEntry, Else.AtEntry));
  if (!New.Slope.isValid()) {
    Polynomial One = Symbols.slope(Then.Number), Other = Symbols.slope(Else.Number);
    New.Slope = One == 0 || !Other.isValid() ? Other : One;
    New.IsSlopeRough = true;
  }
  Value Result = make(Ty.isPointer() ? *B.int64() : Ty, std::move(New));
  Result.Target = Then.Target;
  return Result;
}

} // namespace gangway
