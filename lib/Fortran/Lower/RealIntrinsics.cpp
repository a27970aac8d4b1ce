// The elemental functions on how a real number is represented, such as `spacing(x)` and
// `ieee_is_finite(x)`.
#include "Fortran/Lower/Body.h"
#include "IR/Intrinsics.h"

#include <cfloat>
#include <cmath>

namespace gangway::fortran {

using ir::Intrinsic;
using ir::Operator;

namespace {

/// Those that C has too, with arguments and a result of one type.
constexpr std::pair<llvm::StringRef, Intrinsic> Operations[] = {
    {"ieee_copy_sign", Intrinsic::Copysign},
    {"fma", Intrinsic::Fma},
    {"ieee_logb", Intrinsic::Logb},
    {"ieee_rem", Intrinsic::Remainder},
    {"ieee_rint", Intrinsic::Rint}};

constexpr std::pair<llvm::StringRef, Intrinsic> Tests[] = {{"isnan", Intrinsic::Isnan},
                                                           {"ieee_is_nan", Intrinsic::Isnan},
                                                           {"ieee_is_finite", Intrinsic::Isfinite},
                                                           {"ieee_signbit", Intrinsic::Signbit}};

int digitsOf(const ir::Type *Ty) { return Ty->Size == 4 ? FLT_MANT_DIG : DBL_MANT_DIG; }
double tinyOf(const ir::Type *Ty) { return Ty->Size == 4 ? FLT_MIN : DBL_MIN; }

/// What `ieee_value` gives for Class, if that is a constant. The normal and the subnormal numbers
/// are those that gfortran gives on the host.
std::optional<double> valueOfClass(const Expr &Class, const ir::Type *Ty) {
  if (Class.What != Expr::Kind::Structure || Class.operand().What != Expr::Kind::Integer)
    return std::nullopt;
  const double Subnormal = tinyOf(Ty) / 2;
  // Flang numbers the classes in this order, from 1. The first is the signalling NaN.
  const std::array<double, 10> Values = {NAN,  NAN, -HUGE_VAL, -42, -Subnormal,
                                         -0.0, 0,   Subnormal, 42,  HUGE_VAL};
  const auto Place = static_cast<size_t>(Class.operand().Value - 1);
  return Place < Values.size() ? std::optional(Values[Place]) : std::nullopt;
}

} // namespace

BodyLowering::Value BodyLowering::modelIntrinsic(const Expr &Node, llvm::ArrayRef<Value> Operands) {
  const llvm::StringRef Name = Node.Text;
  const Value First = Operands[0];
  const ir::Type *Ty = First->Ty;
  const auto Scaled = [&](Value Each, Value Exponent) {
    return B.intrinsic(Intrinsic::Scalbn, Ty, {Each, B.cast(B.int32(), Exponent)});
  };
  if (Name == "scale")
    return Scaled(First, Operands[1]);
  if (Name == "nearest")
    return B.intrinsic(Intrinsic::Nextafter, Ty,
                       {First, B.intrinsic(Intrinsic::Copysign, Ty,
                                           {B.floating(Ty, HUGE_VAL), B.cast(Ty, Operands[1])})});
  if (isOneOf(Name, {"exponent", "fraction", "set_exponent", "rrspacing"})) {
    const Entity Exponent = temporary({Type::Category::Integer, 4}, {});
    const Value Fraction =
        frozen(B.intrinsic(Intrinsic::Frexp, Ty, {First, Exponent.AddressAt({})}), "fraction");
    if (Name == "set_exponent")
      return Scaled(Fraction, Operands[1]);
    if (Name == "rrspacing")
      return Scaled(B.intrinsic(Intrinsic::Fabs, Ty, Fraction), number(digitsOf(Ty)));
    return Name == "fraction" ? Fraction : valueAt(Exponent, {});
  }
  if (Name != "spacing")
    return nullptr;
  const Value Least = B.floating(Ty, tinyOf(Ty));
  const Value Exponent =
      B.intrinsic(Intrinsic::Ilogb, B.int32(),
                  extremum(/*IsMaximum=*/true, B.intrinsic(Intrinsic::Fabs, Ty, First), Least));
  return extremum(/*IsMaximum=*/true,
                  Scaled(B.floating(Ty, 1), B.binary(Operator::Subtract, Exponent,
                                                     B.integer(B.int32(), digitsOf(Ty) - 1))),
                  Least);
}

BodyLowering::Value BodyLowering::ieeeFunction(const Expr &Node, llvm::ArrayRef<Value> Operands) {
  const llvm::StringRef Name = genericName(Node);
  const Value First = Operands[0];
  const auto Is = [&](Intrinsic Test, Value Each) {
    return B.cast(B.M.boolType(), B.intrinsic(Test, B.int32(), Each));
  };
  for (const auto &[Known, Test] : Tests)
    if (Known == Name)
      return Is(Test, First);
  if (Name == "ieee_unordered")
    return B.binary(Operator::LogicalOr, Is(Intrinsic::Isnan, First),
                    Is(Intrinsic::Isnan, Operands[1]));
  if (isOneOf(Name, {"ieee_is_negative", "ieee_is_normal"})) {
    const Value Of = shared(First);
    return Name == "ieee_is_normal" ? B.binary(Operator::LogicalOr, Is(Intrinsic::Isnormal, Of),
                                               B.binary(Operator::Equal, Of, B.zero(Of->Ty)))
                                    : B.binary(Operator::LogicalAnd, Is(Intrinsic::Signbit, Of),
                                               B.unary(Operator::Not, Is(Intrinsic::Isnan, Of)));
  }
  if (Name == "ieee_value")
    if (const std::optional<double> Known = valueOfClass(Node.operand(1), First->Ty))
      return B.floating(First->Ty, *Known);
  if (Name == "ieee_next_after" && First->Ty == Operands[1]->Ty)
    return B.intrinsic(Intrinsic::Nextafter, First->Ty, Operands);
  for (const auto &[Known, Which] : Operations) {
    // The second argument of `ieee_rint` is a rounding mode.
    if (Known != Name || (Which == Intrinsic::Rint && Operands.size() > 1 && Operands[1]))
      continue;
    const ir::Type *Ty = Unit.Layout.of(Node.Ty);
    OffsetList Converted;
    for (const Value Each : Operands)
      if (Each)
        Converted.push_back(B.cast(Ty, Each));
    return B.intrinsic(Which, Ty, Converted);
  }
  return nullptr;
}

} // namespace gangway::fortran
