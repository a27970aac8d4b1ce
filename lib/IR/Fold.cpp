#include "IR/Fold.h"
#include "llvm/ADT/APSInt.h"

namespace gangway::ir {

int64_t wrap(const Type &Ty, int64_t Value) {
  if (Ty.Kind == TypeKind::Bool)
    return Value != 0;
  if (Ty.Size >= 8)
    return Value;
  unsigned Bits = 8 * Ty.Size;
  return Ty.Signed ? llvm::SignExtend64(Value, Bits)
                   : Value & llvm::maskTrailingOnes<uint32_t>(Bits);
}

bool holdsAllOf(const Type &To, const Type &From) {
  if (From.Kind == TypeKind::Bool || To.Kind == TypeKind::Bool)
    return From.Kind == TypeKind::Bool;
  return To.Signed == From.Signed ? To.Size >= From.Size : To.Signed && To.Size > From.Size;
}

std::optional<int64_t> foldIntegers(Operator Op, const Type &Ty, int64_t Left, int64_t Right) {
  if (Ty.Size > 8)
    return std::nullopt;
  auto Widen = [&](int64_t Value) {
    return llvm::APSInt(llvm::APInt(64, static_cast<uint64_t>(Value)), !Ty.Signed);
  };
  auto Narrow = [&](const llvm::APSInt &Value) { return wrap(Ty, Value.getSExtValue()); };
  llvm::APSInt L = Widen(Left), R = Widen(Right);
  bool IsShiftCount = static_cast<uint64_t>(Right) < 8 * Ty.Size;
  switch (Op) {
  case Operator::Add:
    return Narrow(L + R);
  case Operator::Subtract:
    return Narrow(L - R);
  case Operator::Multiply:
    return Narrow(L * R);
  case Operator::Divide:
    return Right ? std::optional(Narrow(L / R)) : std::nullopt;
  case Operator::Remainder:
    return Right ? std::optional(Narrow(L % R)) : std::nullopt;
  case Operator::ShiftLeft:
    return IsShiftCount ? std::optional(Narrow(L << Right)) : std::nullopt;
  case Operator::ShiftRight:
    return IsShiftCount ? std::optional(Narrow(L >> Right)) : std::nullopt;
  case Operator::And:
    return Narrow(L & R);
  case Operator::Or:
    return Narrow(L | R);
  case Operator::Xor:
    return Narrow(L ^ R);
  case Operator::Min:
    return Narrow(std::min(L, R));
  case Operator::Max:
    return Narrow(std::max(L, R));
  case Operator::Less:
    return L < R;
  case Operator::LessEqual:
    return L <= R;
  case Operator::Greater:
    return L > R;
  case Operator::GreaterEqual:
    return L >= R;
  case Operator::Equal:
    return L == R;
  case Operator::NotEqual:
    return L != R;
  default:
    return std::nullopt;
  }
}

} // namespace gangway::ir
