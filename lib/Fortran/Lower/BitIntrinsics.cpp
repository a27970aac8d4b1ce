// The elemental functions on bits, such as `ishft(i, -3)`. They work on unsigned numbers, whose
// shifts are defined.
#include "Fortran/Lower/Body.h"
#include "IR/Intrinsics.h"

namespace gangway::fortran {

using ir::Intrinsic;
using ir::Operator;

constexpr std::pair<llvm::StringRef, Operator> Comparisons[] = {{"bge", Operator::GreaterEqual},
                                                                {"bgt", Operator::Greater},
                                                                {"ble", Operator::LessEqual},
                                                                {"blt", Operator::Less}};

BodyLowering::Value BodyLowering::bitIntrinsic(const Expr &Node, llvm::ArrayRef<Value> Operands) {
  const llvm::StringRef Name = Node.Text;
  const Value First = Operands[0];
  if (!First->Ty->isInteger())
    return nullptr;
  if (isOneOf(Name, {"iand", "ior", "ieor"}))
    return B.binary(Name == "iand"  ? Operator::And
                    : Name == "ior" ? Operator::Or
                                    : Operator::Xor,
                    First, Operands[1]);
  if (Name == "not")
    return B.unary(Operator::Complement, First);
  const bool IsMask = isOneOf(Name, {"maskl", "maskr"});
  const uint64_t Size = IsMask ? Node.Ty.Kind : First->Ty->Size;
  const ir::Type *Wide = B.M.integerType(std::max<uint64_t>(Size, 4), /*Signed=*/false);
  const auto Unsigned = [&](Value Each) {
    return B.cast(B.M.integerType(Each->Ty->Size, /*Signed=*/false), Each);
  };
  for (const auto &[Known, Op] : Comparisons)
    if (Known == Name)
      return B.binary(Op, Unsigned(First), Unsigned(Operands[1]));
  const Value Bits = B.cast(Wide, Unsigned(First)), One = B.integer(Wide, 1);
  const auto Count = [&](uint64_t Bytes) {
    return B.integer(B.int32(), static_cast<int64_t>(8 * Bytes));
  };
  const auto Shift = [&](Operator Op, Value Of, Value By) {
    By = shared(By);
    return B.conditional(B.binary(Operator::Less, By, Count(Wide->Size)), B.binary(Op, Of, By),
                         B.zero(Wide));
  };
  const auto Ones = [&](Value Length) {
    return B.binary(Operator::Subtract, Shift(Operator::ShiftLeft, One, Length), One);
  };
  const auto Rest = [&](Value Length) { return B.binary(Operator::Subtract, Count(Size), Length); };
  if (IsMask)
    return Name == "maskr" ? Ones(First) : B.unary(Operator::Complement, Ones(Rest(First)));
  if (isOneOf(Name, {"dshiftl", "dshiftr"})) {
    const Value Left = shared(Name == "dshiftl" ? Operands[2] : Rest(Operands[2]));
    return B.binary(Operator::Or, Shift(Operator::ShiftLeft, Bits, Left),
                    Shift(Operator::ShiftRight, B.cast(Wide, Unsigned(Operands[1])), Rest(Left)));
  }
  if (isOneOf(Name, {"shiftl", "lshift", "shiftr"}))
    return Shift(Name == "shiftr" ? Operator::ShiftRight : Operator::ShiftLeft, Bits, Operands[1]);
  if (isOneOf(Name, {"shifta", "rshift"}))
    return B.binary(Operator::ShiftRight, First,
                    extremum(/*IsMaximum=*/false, Operands[1],
                             B.binary(Operator::Subtract, Count(Size), B.integer(B.int32(), 1))));
  if (Name == "ishft") {
    const Value By = shared(Operands[1]), Of = shared(Bits);
    return B.conditional(B.binary(Operator::Less, By, B.zero(By->Ty)),
                         Shift(Operator::ShiftRight, Of, B.unary(Operator::Negate, By)),
                         Shift(Operator::ShiftLeft, Of, By));
  }
  if (Name == "ishftc") {
    const Value Length = frozen(Operands.size() > 2 && Operands[2] ? Operands[2] : Count(Size)),
                Of = frozen(Bits);
    const Value By =
        frozen(B.binary(Operator::Remainder, B.binary(Operator::Add, Operands[1], Length), Length));
    const Value Mask = frozen(Ones(Length)), Low = B.binary(Operator::And, Of, Mask);
    const Value Turned =
        B.binary(Operator::Or, Shift(Operator::ShiftLeft, Low, By),
                 Shift(Operator::ShiftRight, Low, B.binary(Operator::Subtract, Length, By)));
    return B.binary(Operator::Or, B.binary(Operator::And, Turned, Mask),
                    B.binary(Operator::Xor, Of, Low));
  }
  if (Name == "merge_bits") {
    const Value Mask = shared(Operands[2]);
    return B.binary(Operator::Or, B.binary(Operator::And, First, Mask),
                    B.binary(Operator::And, Operands[1], B.unary(Operator::Complement, Mask)));
  }
  if (Name == "ibits")
    return B.binary(Operator::And, Shift(Operator::ShiftRight, Bits, Operands[1]),
                    Ones(Operands[2]));
  if (isOneOf(Name, {"ibset", "ibclr", "btest"})) {
    const Value Bit = B.binary(Operator::ShiftLeft, One, Operands[1]);
    return B.binary(Name == "ibset" ? Operator::Or : Operator::And, Bits,
                    Name == "ibclr" ? B.unary(Operator::Complement, Bit) : Bit);
  }
  if (isOneOf(Name, {"popcnt", "poppar"}) && Size <= 8)
    return B.intrinsic(Name == "popcnt" ? Intrinsic::Popcount : Intrinsic::Parity, B.int32(), Bits);
  if (isOneOf(Name, {"leadz", "trailz"}) && Size <= 8) {
    const Value Of = shared(Bits);
    return B.conditional(Of,
                         Name == "trailz" ? B.intrinsic(Intrinsic::Ctz, B.int32(), Of)
                                          : B.binary(Operator::Subtract,
                                                     B.intrinsic(Intrinsic::Clz, B.int32(), Of),
                                                     Count(Wide->Size - Size)),
                         Count(Size));
  }
  return nullptr;
}

} // namespace gangway::fortran
