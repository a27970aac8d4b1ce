#include "Fortran/Modules/Literals.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

std::string spellNumber(StringRef Digits, int Kind) {
  const std::string Text = (Digits + "_" + Twine(Kind)).str();
  return Digits.starts_with("-") ? "(" + Text + ")" : Text;
}

const fltSemantics *formatOfKind(int Kind) {
  switch (Kind) {
  case 4:
    return &APFloat::IEEEsingle();
  case 8:
    return &APFloat::IEEEdouble();
  case 10:
    return &APFloat::x87DoubleExtended();
  case 16:
    return &APFloat::IEEEquad();
  default:
    return nullptr;
  }
}

/// After the `@` comes a power of 16.
std::optional<APFloat> readReal(StringRef Text, const fltSemantics &Format) {
  const bool IsNegative = Text.contains("-@") || Text.consume_front("-");
  if (Text.contains("@Inf@"))
    return APFloat::getInf(Format, IsNegative);
  if (Text.contains("@NaN@"))
    return APFloat::getQNaN(Format);
  const auto [Digits, PowerText] = Text.split('@');
  short Power = 0;
  APFloat Value(Format);
  if (PowerText.getAsInteger(10, Power) ||
      errorToBool(Value
                      .convertFromString(("0x" + Digits + "p" + Twine(4 * Power)).str(),
                                         APFloat::rmNearestTiesToEven)
                      .takeError()))
    return std::nullopt;
  return IsNegative ? -Value : Value;
}

std::optional<std::string> spellReal(StringRef Text, int Kind) {
  const fltSemantics *Format = formatOfKind(Kind);
  const std::optional<APFloat> Value = Format ? readReal(Text, *Format) : std::nullopt;
  if (!Value)
    return std::nullopt;
  if (!Value->isFinite() || Value->isDenormal())
    return "real(z'" + toString(Value->bitcastToAPInt(), 16, /*Signed=*/false) + "'," +
           std::to_string(Kind) + ")";
  SmallString<48> Digits;
  Value->toString(Digits, /*FormatPrecision=*/0, /*FormatMaxPadding=*/0);
  return spellNumber(Digits, Kind);
}

std::string spellString(ArrayRef<unsigned> Codes, int Kind) {
  const std::string Opening = std::to_string(Kind) + "_'";
  std::string Text = "(" + Opening;
  for (const unsigned Code : Codes) {
    if (Code >= ' ' && Code <= '~' && Code != '\\' && Code != '\'')
      Text += static_cast<char>(Code);
    else
      Text += ("'//char(" + Twine(Code) + "," + Twine(Kind) + ")//" + Opening).str();
  }
  return Text + "')";
}

} // namespace

std::optional<std::string> spellLiteral(const SExpression &Constant) {
  const ModuleType Type(Constant[1]);
  if (Type.Category == "INTEGER")
    return spellNumber(Constant[3].Text, Type.Kind);
  if (Type.Category == "LOGICAL")
    return spellNumber(Constant[3].number() != 0 ? ".true." : ".false.", Type.Kind);
  if (Type.Category == "CHARACTER")
    return spellString(Constant[4].characters(), Type.Kind);
  if (Type.Category == "REAL")
    return spellReal(Constant[3].Text, Type.Kind);
  if (Type.Category != "COMPLEX")
    return std::nullopt;
  const std::optional<std::string> Real = spellReal(Constant[3].Text, Type.Kind);
  const std::optional<std::string> Imaginary = spellReal(Constant[4].Text, Type.Kind);
  if (!Real || !Imaginary)
    return std::nullopt;
  return "cmplx(" + *Real + "," + *Imaginary + "," + std::to_string(Type.Kind) + ")";
}

} // namespace gangway::fortran
