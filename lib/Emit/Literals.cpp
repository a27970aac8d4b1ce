#include "Emit/Literals.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

namespace gangway::emit {
using namespace ir;

Phrase integerLiteral(const Type &Ty, int64_t Value) {
  if (Ty.Kind == TypeKind::Bool)
    return {Value ? "true" : "false"};
  bool IsLong = Ty.Size >= 8;
  auto Bits = static_cast<uint64_t>(Value);
  if (!Ty.Signed && Ty.Size >= 4) {
    bool IsMask = Bits > 0xffff && Bits % 1000 != 0;
    return {(IsMask ? "0x" + llvm::utohexstr(Bits, /*LowerCase=*/true) : llvm::utostr(Bits)) +
            (IsLong ? "ul" : "u")};
  }
  // A minus sign is an operator, and the lowest value has no positive counterpart.
  if (Value == llvm::minIntN(IsLong ? 64 : 32))
    return binaryPhrase(Operator::Subtract, integerLiteral(Ty, Value + 1), {"1"});
  return {llvm::itostr(Value) + (IsLong ? "L" : ""),
          Value < 0 ? Precedence::Prefix : Precedence::Postfix};
}

Phrase floatLiteral(const Type &Ty, double Value) {
  if (std::signbit(Value))
    return prefixPhrase("-", floatLiteral(Ty, -Value));
  if (std::isfinite(Value))
    return {floatText(Ty, Value)};
  Phrase Single{std::isnan(Value) ? "NAN" : "INFINITY"};
  return Ty.Size == 4 ? Single : prefixPhrase("(double)", Single);
}

std::string longDoubleInitializer(double Value, bool IsQuad) {

  llvm::APFloat Wide(Value);
  bool Inexact = false;
  Wide.convert(IsQuad ? llvm::APFloat::IEEEquad() : llvm::APFloat::x87DoubleExtended(),
               llvm::APFloat::rmNearestTiesToEven, &Inexact);
  llvm::APInt Bits = Wide.bitcastToAPInt().zext(128);
  return llvm::formatv("{{{0:x}, {1:x}} /* {2} */", Bits.extractBitsAsZExtValue(64, 0),
                       Bits.extractBitsAsZExtValue(64, 64), Value);
}

std::string halfInitializer(double Value) {
  llvm::APFloat Narrow(Value);
  bool Inexact = false;
  Narrow.convert(llvm::APFloat::IEEEhalf(), llvm::APFloat::rmNearestTiesToEven, &Inexact);
  return llvm::formatv("{{{{}, {0:x}} /* {1} */", Narrow.bitcastToAPInt().getZExtValue(), Value);
}

} // namespace gangway::emit
