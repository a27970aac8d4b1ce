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

/// Looking through scalars shares subtrees, so their printed size could grow exponentially.
const Expr *ifSmall(const Expr *Node) {
  constexpr unsigned MostNodes = 200;
  unsigned Count = 0;
  return Node && !anyExpr(*Node, [&](const Expr &) { return ++Count > MostNodes; }) ? Node
                                                                                    : nullptr;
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

/// In an unsigned sum, 0xffffffffu is best taken for -1.
Polynomial asAddend(const Type &Ty, const Polynomial &Number) {
  constexpr int64_t Margin = 1 << 16;
  const int64_t Constant = Number.constant().value_or(0);
  return Ty.Size == 4 && !Ty.Signed && Constant > UINT32_MAX - Margin
             ? llvm::SignExtend64<32>(Constant)
             : Number;
}

/// Result, resting on all that its Inputs rest on.
Value resting(Value Result, llvm::ArrayRef<Value> Inputs) {
  for (const Value &Input : Inputs)
    for (const unsigned Position : Input.RestsOn)
      if (!llvm::is_contained(Result.RestsOn, Position))
        Result.RestsOn.push_back(Position);
  return Result;
}

} // namespace

bool isWord(const Type &Ty) { return Ty.isInteger() && Ty.Size <= 8; }

Value Arithmetic::constant(const Expr &Node) const {
  return {.Number = constantValue(Node).value_or(0), .AtEntry = isWord(*Node.Ty) ? &Node : nullptr};
}

Symbol Arithmetic::dependingOn(llvm::ArrayRef<Value> Inputs) const {
  Symbol New;
  auto Inherit = [&](const Polynomial &Part) {
    New.Varies |= Symbols.varies(Part);
    New.IsData |= Symbols.isData(Part);
    New.IsWrapped |= Symbols.isWrapped(Part);
    if (Symbols.slope(Part) != 0)
      New.Slope = Polynomial::invalid();
  };
  for (const Value &Input : Inputs) {
    Inherit(Input.Number);
    llvm::for_each(Input.Target.Hops, Inherit);
  }
  return New;
}

Value Arithmetic::make(const Type &Ty, Symbol New, llvm::ArrayRef<Value> Inputs) {
  const Expr *AtEntry = New.AtEntry = isWord(Ty) ? ifSmall(New.AtEntry) : nullptr;
  if (AtEntry && constantValue(*AtEntry))
    return constant(*AtEntry);
  Value Result = resting({.AtEntry = AtEntry}, Inputs);
  if (std::optional<SymbolId> Known = AtEntry ? Symbols.find(*AtEntry) : std::nullopt) {
    Result.Number = Polynomial::symbol(*Known);
    return Result;
  }
  // The host works the symbol out even where the code does not run, and assumptions do not hold.
  if (AtEntry)
    for (const unsigned Position : Result.RestsOn)
      New.Facts = New.Facts | Assumptions[Position].violation();
  Result.Number = Polynomial::symbol(Symbols.add(std::move(New)));
  return Ty.isPointer() ? Value{.Target{.Hops{Result.Number}}} : Result;
}

Value Arithmetic::opaque(const Type &Ty, llvm::ArrayRef<Value> Inputs) {
  Symbol New = dependingOn(Inputs);
  New.IsData = true;
  New.Ty = &Ty;
  return make(Ty, std::move(New));
}

Value Arithmetic::unknown(const Type &Ty, bool Varies) {
  return make(
      Ty,
      {.Varies = Varies, .IsData = true, .Slope = Varies ? Polynomial::invalid() : 0, .Ty = &Ty});
}

Value Arithmetic::fixed(const Type &Ty, const Expr *AtEntry, bool IsNonNegative) {
  IsNonNegative |= Ty.isInteger() && !Ty.Signed && Ty.Size < 8;
  return make(Ty, {.IsNonNegative = IsNonNegative, .AtEntry = AtEntry, .Ty = &Ty});
}

Value Arithmetic::exactly(const Type &Ty, const Polynomial &Number, const Expr *AtEntry,
                          llvm::ArrayRef<Value> Inputs) {
  if (AtEntry && constantValue(*AtEntry) && *constantValue(*AtEntry) != INT64_MIN)
    return constant(*AtEntry);
  if (Number.isValid() && (Ty.Signed || !isMeantToWrap(Ty, Number)))
    return resting({.Number = Number,
                    .AtEntry = ifSmall(AtEntry),
                    .MayHaveWrapped = !Ty.Signed && Ty.Size < 8},
                   Inputs);
  return opaque(Ty, Inputs);
}

Value Arithmetic::truthValue(Outcomes Truth, const Expr *AtEntry, llvm::ArrayRef<Value> Inputs) {
  Symbol New = dependingOn(Inputs);
  Polynomial Self = Polynomial::symbol(Symbols.next());
  New.IsNonNegative = true;
  New.AtEntry = AtEntry;
  // Where the comparison says nothing, the symbol at least ties its two outcomes together.
  const bool SaysNothing = Truth.IfTrue.isTrue() && Truth.IfFalse.isTrue();
  New.Facts = SaysNothing ? Formula::between(0, Self, 1)
                          : (Formula::same(Self, 1) & Truth.IfTrue) |
                                (Formula::same(Self, 0) & Truth.IfFalse);
  Value Result = make(*B.M.boolType(), std::move(New), Inputs);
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
    return Formula::unknown();
  Formula Plain = compare(Op, Left.Number, Right.Number);
  if (Ty.Signed || Ty.isPointer() || Ty.Size < 8 || !isOrdering(Op))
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
  const Value Known = Ty.Signed ? settle(Ty, Operand) : Operand;
  return exactly(Ty, (Op == Operator::Negate ? 0 : -1) - Known.Number, AtEntry, Known);
}

Value Arithmetic::binary(Operator Op, const Type &Ty, const Value &Left, const Value &Right) {
  if (Op == Operator::LogicalAnd || Op == Operator::LogicalOr) {
    Outcomes One = outcomes(Left), Other = outcomes(Right);
    Outcomes Truth = Op == Operator::LogicalAnd
                         ? Outcomes{One.IfTrue & Other.IfTrue, One.IfFalse | Other.IfFalse}
                         : Outcomes{One.IfTrue | Other.IfTrue, One.IfFalse & Other.IfFalse};
    return truthValue(Truth, combineAtEntry(Op, Left, Right), {Left, Right});
  }
  if (isComparison(Op)) {
    const Value One = settle(Ty, Left, /*IsCompared=*/true),
                Other = settle(Ty, Right, /*IsCompared=*/true);
    return truthValue({compareAs(Ty, Op, One, Other), compareAs(Ty, negated(Op), One, Other)},
                      combineAtEntry(Op, Left, Right), {One, Other});
  }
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
    return resting({Count}, {Left, Right});
  return opaque(*B.int64(), {Left, Right});
}

/// Spare is a symbol that nothing else speaks of.
Formula Arithmetic::factsOf(Operator Op, const Type &Ty, const Polynomial &Left,
                            const Polynomial &Right, const Polynomial &Result,
                            const Polynomial &Spare) const {
  std::optional<int64_t> Constant = Right.constant();
  bool IsMask = Op == Operator::And && Constant >= 0;
  if (IsMask)
    return Formula::between(0, Result, Right) &
           (llvm::isMask_64(*Constant) ? Formula::same(Left, Spare * (Right + 1) + Result)
                                       : Formula());
  Formula IfNegative = Symbols.isNonNegative(Left) ? Formula::never() : Formula::less(Left, 0);
  if (Op == Operator::ShiftRight && Constant >= 0 && Constant < 62) {
    int64_t Divisor = int64_t(1) << *Constant;
    return Formula::between(0, Left - Result * Divisor, Divisor - 1) |
           (Ty.Signed ? Formula::never() : IfNegative);
  }
  if (Op != Operator::Divide && Op != Operator::Remainder)
    return {};
  const Polynomial &Quotient = Op == Operator::Divide ? Result : Spare;
  Polynomial Rest = Op == Operator::Divide ? Left - Result * Right : Result;
  // Division by zero never runs, and may be taken to give zero.
  Formula BadDivisor =
      Formula::atMost(Right, 0) &
      (Op == Operator::Remainder ? Formula::between(Right, Result, 0 - Right)
                                 : Formula::between(0 - Left, Result, Left) | IfNegative);
  // One question about two moduli, such as 2^32 and 70, can keep isl busy for minutes within its
  // budget of steps, so such a remainder is known only by its range.
  const bool HasTwoModuli = Op == Operator::Remainder && Symbols.isWrapped(Left) && Constant &&
                            !llvm::isPowerOf2_64(*Constant);
  Formula Exact = HasTwoModuli ? Formula() : Formula::same(Left, Quotient * Right + Rest);
  // Products are only symbols to isl, so the common case of `(i + 1) % n` is spelled out.
  Formula Cases = Constant
                      ? Formula()
                      : (Formula::same(Quotient, 0) & Formula::same(Rest, Left)) |
                            (Formula::atMost(1, Quotient) & Formula::atMost(Rest + Right, Left));
  Formula Positive =
      Formula::atMost(0, Left) & Formula::between(0, Rest, Right - 1) & Exact & Cases;
  Formula Negative;
  if (!Ty.Signed && Op == Operator::Remainder)
    Negative = Formula::between(0, Rest, Right - 1);
  // `bins[key[i] % n]` is left with no lower bound, rather than a section that starts at 1 - n.
  if (Ty.Signed && !Symbols.isData(Left))
    Negative = Formula::between(1 - Right, Rest, 0) & Formula::atMost(Left, Rest) & Exact;
  return Positive | (IfNegative & Negative) | BadDivisor;
}

Value Arithmetic::integerBinary(Operator Op, const Type &Ty, Value Left, Value Right) {
  const Expr *AtEntry = combineAtEntry(Op, Left, Right);
  const std::optional<int64_t> Constant =
      Right.MayHaveWrapped ? std::nullopt : Right.Number.constant();
  const bool Divides = Op == Operator::Divide || Op == Operator::Remainder;
  const bool IsSumOrProduct = precedence(Op) == Precedence::Sum || Op == Operator::Multiply;
  // `i * 40503u % n` scatters, and may well wrap around before it divides.
  constexpr int64_t GreatestPlainFactor = 64;
  if (Op == Operator::Remainder && !Ty.Signed &&
      hasCoefficientOver(Left.Number, GreatestPlainFactor))
    Left = opaque(Ty, Left);
  // Unsigned sums and products, and masks, are right modulo the size of the type.
  if (Divides || Op == Operator::ShiftRight || (Ty.Signed && Op != Operator::And))
    Left = settle(Ty, Left);
  if (Divides || (Ty.Signed && IsSumOrProduct))
    Right = settle(Ty, Right);

  if (Op == Operator::Add)
    return exactly(Ty, asAddend(Ty, Left.Number) + asAddend(Ty, Right.Number), AtEntry,
                   {Left, Right});
  if (Op == Operator::Subtract)
    return exactly(Ty, Left.Number - Right.Number, AtEntry, {Left, Right});
  if (Op == Operator::Multiply)
    return exactly(Ty, Left.Number * Right.Number, AtEntry, {Left, Right});
  if (Op == Operator::ShiftLeft && Constant >= 0 && Constant < 24)
    return exactly(Ty, Left.Number * (int64_t(1) << *Constant), AtEntry, {Left, Right});

  const bool IsKnown =
      Divides ? Ty.Signed || Ty.Size < 8 || assumeAtLeast(0, Right) : Constant.has_value();
  Polynomial Spare = opaque(*B.int64(), {Left, Right}).Number;
  Symbol New = dependingOn({Left, Right});
  New.AtEntry = AtEntry;
  New.Ty = &Ty;
  if (IsKnown)
    New.Facts =
        factsOf(Op, Ty, Left.Number, Right.Number, Polynomial::symbol(Symbols.next()), Spare);
  const auto IsPlain = [&](const Polynomial &Number) {
    return Number.isValid() && !Number.anySymbol([&](SymbolId Id) {
      return !Symbols[Id].IsCounter && !Symbols[Id].AtEntry;
    });
  };
  if (IsKnown && (Divides || Op == Operator::ShiftRight) && IsPlain(Left.Number) &&
      IsPlain(Right.Number))
    New.Divides = Constant ? Symbol::Division::Exact : Symbol::Division::Rough;
  if (!New.Facts.isTrue() && !New.Slope.isValid() && Symbols.slope(Right.Number) == 0) {
    New.Slope = Symbols.slope(Left.Number);
    New.IsSlopeRough = true;
  }
  Value Result = make(Ty, std::move(New), {Left, Right});
  noteDivision(Op, Left, Right, Result);
  return Result;
}

Value Arithmetic::convert(const Type &From, const Type &To, const Value &Operand) {
  if (&From == &To || (From.isPointer() && To.isPointer()))
    return Operand;
  const Expr *AtEntry = Operand.AtEntry && isWord(To) ? B.cast(&To, Operand.AtEntry) : nullptr;
  if (To.Kind == TypeKind::Bool) {
    const Value Known = settle(From, Operand, /*IsCompared=*/true);
    Outcomes Truth{Formula::different(Known.Number, 0), Formula::same(Known.Number, 0)};
    return truthValue(Known.Truth.value_or(isWord(From) ? Truth : Outcomes()), AtEntry, Known);
  }
  if (!isWord(From) || !isWord(To))
    return opaque(To, Operand);
  if (AtEntry && constantValue(*AtEntry))
    return exactly(To, *constantValue(*AtEntry), AtEntry, Operand);
  Value Result = To.Size > From.Size ? settle(From, Operand) : Operand;
  Result.AtEntry = ifSmall(AtEntry);
  if (holdsAllOf(To, From))
    return Result;
  if (To.Size >= 4 && isMeantToWrap(To, Result.Number))
    return opaque(To, Result);
  Result.MayHaveWrapped = To.Size < 8 && !Result.Truth;
  // Where the host can repeat a conversion that may change the value, nothing need be assumed.
  const bool IsRepeated = Result.AtEntry && (To.Signed || To.Size < From.Size);
  return Result.MayHaveWrapped && (IsRepeated || To.Size < 4) ? wrapExactly(To, Result) : Result;
}

Value Arithmetic::choose(const Type &Ty, const Value &Condition, Value Then, Value Else) {
  Outcomes Truth = outcomes(Condition);
  const bool IsKnownAtEntry = Condition.AtEntry && Then.AtEntry && Else.AtEntry;
  for (Value *Arm : {&Then, &Else})
    if (IsKnownAtEntry && Arm->MayHaveWrapped)
      *Arm = wrapExactly(Ty, *Arm);
  const bool MayHaveWrapped = Then.MayHaveWrapped || Else.MayHaveWrapped;
  const bool AreInOneBlock = Then.Target == Else.Target &&
                             Then.Target.Restrict == Else.Target.Restrict &&
                             Then.Target.IsPrivateCopy == Else.Target.IsPrivateCopy;
  if (Truth.IfFalse.isFalse() || Truth.IfTrue.isFalse())
    return resting(Truth.IfFalse.isFalse() ? Then : Else, Condition);
  if (AreInOneBlock && Then.Number == Else.Number)
    return resting(Then.MayHaveWrapped ? Then : Else, {Then, Else});
  if (!isWord(Ty) && !(Ty.isPointer() && AreInOneBlock))
    return opaque(Ty, {Condition, Then, Else});

  Symbol New = dependingOn({Condition, Then, Else});
  Polynomial Self = Polynomial::symbol(Symbols.next());
  New.Facts = (Formula::same(Self, Then.Number) & Truth.IfTrue) |
              (Formula::same(Self, Else.Number) & Truth.IfFalse);
  if (IsKnownAtEntry)
    New.AtEntry = B.cast(&Ty, B.conditional(Condition.AtEntry, Then.AtEntry, Else.AtEntry));
  if (!New.Slope.isValid()) {
    Polynomial One = Symbols.slope(Then.Number), Other = Symbols.slope(Else.Number);
    New.Slope = One == 0 || !Other.isValid() ? Other : One;
    New.IsSlopeRough = true;
  }
  Value Result = make(Ty.isPointer() ? *B.int64() : Ty, std::move(New), {Condition, Then, Else});
  Result.Target = Then.Target;
  Result.MayHaveWrapped = MayHaveWrapped;
  return Result;
}

} // namespace gangway
