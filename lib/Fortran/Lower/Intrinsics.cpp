// The elemental and the inquiry functions. Flang has turned specific names such as `dabs` into
// generic ones, and has put the arguments in order, with null for those that are left out.
#include "IR/Intrinsics.h"
#include "Fortran/Lower/Body.h"
#include "Fortran/Lower/Overlap.h"
#include "Fortran/Walk.h"
#include "IR/Walk.h"

#include <numbers>

namespace gangway::fortran {

using ir::Intrinsic;
using ir::Operator;

namespace {

struct MathFunction {
  llvm::StringRef Name;
  Intrinsic OfReal, OfComplex = Intrinsic::None;
};

/// Those whose arguments and result all have one type.
constexpr MathFunction MathFunctions[] = {{"acos", Intrinsic::Acos, Intrinsic::Cacos},
                                          {"acosh", Intrinsic::Acosh, Intrinsic::Cacosh},
                                          {"asin", Intrinsic::Asin, Intrinsic::Casin},
                                          {"asinh", Intrinsic::Asinh, Intrinsic::Casinh},
                                          {"atan", Intrinsic::Atan, Intrinsic::Catan},
                                          {"atanh", Intrinsic::Atanh, Intrinsic::Catanh},
                                          {"cos", Intrinsic::Cos, Intrinsic::Ccos},
                                          {"cosh", Intrinsic::Cosh, Intrinsic::Ccosh},
                                          {"exp", Intrinsic::Exp, Intrinsic::Cexp},
                                          {"log", Intrinsic::Log, Intrinsic::Clog},
                                          {"sin", Intrinsic::Sin, Intrinsic::Csin},
                                          {"sinh", Intrinsic::Sinh, Intrinsic::Csinh},
                                          {"sqrt", Intrinsic::Sqrt, Intrinsic::Csqrt},
                                          {"tan", Intrinsic::Tan, Intrinsic::Ctan},
                                          {"tanh", Intrinsic::Tanh, Intrinsic::Ctanh},
                                          {"atan2", Intrinsic::Atan2},
                                          {"bessel_j0", Intrinsic::J0},
                                          {"bessel_j1", Intrinsic::J1},
                                          {"bessel_y0", Intrinsic::Y0},
                                          {"bessel_y1", Intrinsic::Y1},
                                          {"erf", Intrinsic::Erf},
                                          {"erfc", Intrinsic::Erfc},
                                          {"gamma", Intrinsic::Tgamma},
                                          {"hypot", Intrinsic::Hypot},
                                          {"log10", Intrinsic::Log10},
                                          {"log_gamma", Intrinsic::Lgamma}};

/// Those that round a real number, which is then converted.
constexpr std::pair<llvm::StringRef, Intrinsic> Roundings[] = {{"aint", Intrinsic::Trunc},
                                                               {"anint", Intrinsic::Round},
                                                               {"nint", Intrinsic::Round},
                                                               {"floor", Intrinsic::Floor},
                                                               {"ceiling", Intrinsic::Ceil}};

bool isComplex(const ir::Expr *Value) { return Value->Ty->Kind == ir::TypeKind::Complex; }

} // namespace

llvm::StringRef genericName(const Expr &Call) {
  if (Call.What == Expr::Kind::Call)
    return llvm::StringRef(Call.Sym->Name).split("_a").first;
  llvm::StringRef Name = Call.Text;
  Name.consume_front("__builtin_");
  return Name;
}

BodyLowering::Value BodyLowering::extremum(bool IsMaximum, Value Left, Value Right) {
  const ir::Type *Ty = B.commonType(Left->Ty, Right->Ty);
  if (Ty->isFloating())
    return B.intrinsic(IsMaximum ? Intrinsic::Fmax : Intrinsic::Fmin, Ty,
                       {B.cast(Ty, Left), B.cast(Ty, Right)});
  Left = shared(Left);
  Right = shared(Right);
  return B.conditional(B.binary(IsMaximum ? Operator::Greater : Operator::Less, Left, Right), Left,
                       Right);
}

/// `exp(x**2) * erfc(x)` of a double. Where the factors would leave its range, the asymptotic
/// series has converged.
BodyLowering::Value BodyLowering::scaledErfc(Value X) {
  constexpr double SeriesStart = 26;
  constexpr int Terms = 8;
  const ir::Type *Ty = X->Ty;
  const auto Real = [&](double Number) { return B.floating(Ty, Number); };
  const auto Fma = [&](Value Left, Value Right, Value Addend) {
    return B.intrinsic(Intrinsic::Fma, Ty, {Left, Right, Addend});
  };
  const Value Square = frozen(B.binary(Operator::Multiply, X, X), "square"),
              Ratio = frozen(B.binary(Operator::Divide, Real(-0.5), Square), "ratio");
  Value Series = Real(1);
  for (int Term = Terms; Term > 0; --Term)
    Series = Fma(B.binary(Operator::Multiply, Real(2 * Term - 1), Ratio), Series, Real(1));
  // `exp` magnifies what rounding took from the square, so that is put back. The lower limit
  // matters only where the result overflows, which must keep its sign.
  const Value Correction =
      B.binary(Operator::Add, Real(1), Fma(X, X, B.unary(Operator::Negate, Square)));
  const Value Growth = B.binary(Operator::Multiply, B.intrinsic(Intrinsic::Exp, Ty, Square),
                                extremum(/*IsMaximum=*/true, Correction, Real(0.5)));
  return B.conditional(B.binary(Operator::Less, X, Real(SeriesStart)),
                       B.binary(Operator::Multiply, Growth, B.intrinsic(Intrinsic::Erfc, Ty, X)),
                       B.binary(Operator::Multiply, Series,
                                B.binary(Operator::Divide, Real(std::numbers::inv_sqrtpi), X)));
}

/// Null if the function is not one of these.
BodyLowering::Value BodyLowering::numericIntrinsic(const Expr &Node,
                                                   llvm::ArrayRef<Value> Operands) {
  const llvm::StringRef Name = Node.Text;
  const Value First = Operands[0];
  const ir::Type *Ty = First->Ty;
  const auto IsNegative = [&](Value Each) {
    return B.binary(Operator::Less, Each, B.zero(Each->Ty));
  };
  const auto Magnitude = [&](Value Each) {
    if (isComplex(Each))
      return B.intrinsic(Intrinsic::Cabs, Ty->Element, Each);
    if (Ty->isFloating())
      return B.intrinsic(Intrinsic::Fabs, Ty, Each);
    Each = shared(Each);
    return B.conditional(IsNegative(Each), B.unary(Operator::Negate, Each), Each);
  };
  if (Name == "abs")
    return Magnitude(First);
  if (Name == "sign" && Ty->isFloating())
    return B.intrinsic(Intrinsic::Copysign, Ty, {First, B.cast(Ty, Operands[1])});
  if (Name == "sign") {
    const Value Size = shared(Magnitude(First));
    return B.conditional(IsNegative(Operands[1]), B.unary(Operator::Negate, Size), Size);
  }
  if (Name == "dim")
    return extremum(/*IsMaximum=*/true, B.binary(Operator::Subtract, First, Operands[1]),
                    B.zero(Ty));
  if (Name == "dprod")
    return B.binary(Operator::Multiply, convert(Node.Ty, First), convert(Node.Ty, Operands[1]));
  if (isOneOf(Name, {"mod", "modulo"})) {
    const Value Divisor = Name == "mod" ? Operands[1] : shared(Operands[1]);
    Value Rest = Ty->isFloating() ? B.intrinsic(Intrinsic::Fmod, Ty, {First, B.cast(Ty, Divisor)})
                                  : B.binary(Operator::Remainder, First, Divisor);
    if (Name == "mod")
      return Rest;
    Rest = shared(Rest);
    const Value IsOff =
        ir::constantValue(*Divisor).value_or(0) > 0
            ? IsNegative(Rest)
            : B.binary(Operator::LogicalAnd, B.binary(Operator::NotEqual, Rest, B.zero(Rest->Ty)),
                       B.binary(Operator::NotEqual, IsNegative(Rest), IsNegative(Divisor)));
    return B.conditional(IsOff, B.binary(Operator::Add, Rest, Divisor), Rest);
  }
  if (isOneOf(Name, {"max", "min", "amax0", "amin0", "max1", "min1"})) {
    Value Best = First;
    for (const Value Each : Operands.drop_front())
      Best = Each ? extremum(Name.contains("max"), Best, Each) : Best;
    return Best;
  }
  if (Name == "aimag")
    return B.intrinsic(Intrinsic::Cimag, Ty->Element, First);
  if (Name == "conjg")
    return B.unary(Operator::Complement, First);
  if (isOneOf(Name, {"cmplx", "dcmplx"}) && Operands.size() > 1 && Operands[1] &&
      !isComplex(First)) {
    const ir::Type *Whole = Unit.Layout.of(Node.Ty);
    return B.aggregate(Whole, {B.cast(Whole->Element, First), B.cast(Whole->Element, Operands[1])});
  }
  if (isOneOf(Name, {"cmplx", "dcmplx", "logical", "ichar", "iachar", "char", "achar"}))
    return First;
  if (isOneOf(Name, {"int", "real", "dble"}))
    return isComplex(First) ? B.intrinsic(Intrinsic::Creal, Ty->Element, First) : First;
  if (Name == "erfc_scaled")
    return scaledErfc(frozen(B.cast(B.M.floatType(8), First), "x"));
  if (isOneOf(Name, {"bessel_jn", "bessel_yn"}) && Operands.size() == 2)
    return B.intrinsic(Name == "bessel_jn" ? Intrinsic::Jn : Intrinsic::Yn, Operands[1]->Ty,
                       {B.cast(B.int32(), First), Operands[1]});
  if (isOneOf(Name, {"asind", "acosd", "atand", "atan2d"}))
    return B.binary(Operator::Multiply,
                    B.intrinsic(Operands.size() > 1 ? Intrinsic::Atan2
                                : Name == "asind"   ? Intrinsic::Asin
                                : Name == "acosd"   ? Intrinsic::Acos
                                                    : Intrinsic::Atan,
                                Ty, Operands),
                    B.floating(Ty, 180 / std::numbers::pi));
  if (isOneOf(Name, {"sind", "cosd", "tand"}))
    return B.intrinsic(Name == "sind"   ? Intrinsic::Sin
                       : Name == "cosd" ? Intrinsic::Cos
                                        : Intrinsic::Tan,
                       Ty,
                       B.binary(Operator::Multiply, First, B.floating(Ty, std::numbers::pi / 180)));
  return nullptr;
}

BodyLowering::Value BodyLowering::elementalIntrinsic(const Expr &Node,
                                                     llvm::ArrayRef<Value> Operands) {
  const llvm::StringRef Name =
      Node.Text == "atan" && Operands.size() == 2 ? "atan2" : genericName(Node);
  Value Result = nullptr;
  if (const auto *Math =
          llvm::find_if(MathFunctions, [&](const MathFunction &Each) { return Each.Name == Name; });
      Math != std::end(MathFunctions))
    Result = B.intrinsic(isComplex(Operands[0]) ? Math->OfComplex : Math->OfReal, Operands[0]->Ty,
                         Operands);
  for (const auto &[Known, Which] : Roundings)
    if (Known == Name)
      Result = B.intrinsic(Which, Operands[0]->Ty, Operands[0]);
  if (Name == "merge")
    Result = B.conditional(Operands[2], Operands[0], Operands[1]);
  for (const auto Family : {&BodyLowering::numericIntrinsic, &BodyLowering::bitIntrinsic,
                            &BodyLowering::modelIntrinsic, &BodyLowering::ieeeFunction})
    if (!Result && !Operands.empty() && Operands[0])
      Result = (this->*Family)(Node, Operands);
  if (Result)
    return convert(Node.Ty, Result);
  error("device code cannot call the intrinsic '" + Name + "'");
  return valueAt(standIn(Node.Ty, 0), {});
}

std::optional<Entity> BodyLowering::inquiry(const Expr &Node) {
  const llvm::StringRef Name = Node.Text;
  if (!isOneOf(Name, {"present", "allocated", "associated", "size", "lbound", "ubound", "shape"}))
    return std::nullopt;
  const Entity Of = entity(Node.operand());
  const auto Flag = [&](Value Known) { return Known ? Known : B.boolean(true); };
  if (Name == "present")
    return scalarValue(Node.Ty, Flag(Of.IsPresent));
  if (Name == "allocated" ||
      (Name == "associated" && (Node.Operands.size() < 2 || !Node.Operands[1])))
    return scalarValue(Node.Ty, Flag(Of.Exists));
  if (Name == "associated") {
    const Entity Other = entity(Node.operand(1));
    const OffsetList Start(Of.rank(), number(0));
    Value Same = B.binary(Operator::LogicalAnd, Flag(Of.Exists),
                          B.binary(Operator::Equal, Of.AddressAt(Start), Other.AddressAt(Start)));
    for (const auto [Mine, Theirs] : llvm::zip(Of.Dimensions, Other.Dimensions))
      for (const auto Field : {&Entity::Dimension::Extent, &Entity::Dimension::Stride})
        Same = B.binary(Operator::LogicalAnd, Same,
                        Mine.*Field && Theirs.*Field
                            ? B.binary(Operator::Equal, Mine.*Field, Theirs.*Field)
                            : B.boolean(false));
    return scalarValue(Node.Ty, Same);
  }

  OffsetList Answers;
  for (const Entity::Dimension &Each : Of.Dimensions) {
    const Value Extent = Each.Extent ? Each.Extent : number(-1);
    // An empty dimension has the bounds 1 and 0.
    const Value Lower = ir::constantValue(*Each.Lower) == 1
                            ? Each.Lower
                            : B.conditional(Extent, Each.Lower, number(1));
    Answers.push_back(Name == "lbound"   ? Lower
                      : Name == "ubound" ? minus(B, plus(B, Lower, Extent), number(1))
                                         : Extent);
  }
  const auto Choose = [this, Answers, &Node](Offsets At) {
    Value Chosen = Answers.empty() ? number(0) : Answers.back();
    for (const size_t Number : llvm::reverse(llvm::seq(std::max<size_t>(Answers.size(), 1) - 1)))
      Chosen =
          B.conditional(B.binary(Operator::Equal, At.front(), number(static_cast<int64_t>(Number))),
                        Answers[Number], Chosen);
    return convert(Node.Ty, Chosen);
  };
  if (Node.Rank > 0)
    return arrayValue(B, Node.Ty, number(static_cast<int64_t>(Answers.size())), Choose);
  const bool HasDimension = Node.Operands.size() > 1 && Node.Operands[1];
  return scalarValue(Node.Ty, HasDimension
                                  ? Choose(shared(minus(B, wide(Node.operand(1)), number(1))))
                                  : convert(Node.Ty, productOf(B, Answers)));
}

Entity BodyLowering::intrinsic(const Expr &Node) {
  if (std::optional<Entity> Answer = inquiry(Node))
    return *Answer;
  if (std::optional<Entity> Result = arrayIntrinsic(Node))
    return *Result;
  if (Node.Text == "transfer" && Node.Rank == 0 && Node.operand().Rank == 0 &&
      Unit.Layout.of(Node.Ty)->Size <= Unit.Layout.of(Node.operand().Ty)->Size) {
    const Entity From = copyOf(entity(Node.operand())), To = temporary(Node.Ty, {});
    const ir::Type *Bytes = B.M.pointerType(B.M.voidType());
    emit(B.evaluate(
        B.intrinsic(Intrinsic::Memcpy, Bytes,
                    {B.cast(Bytes, To.AddressAt({})), B.cast(Bytes, From.AddressAt({})),
                     B.integer(B.uint64(), static_cast<int64_t>(Unit.Layout.of(Node.Ty)->Size))})));
    return To;
  }
  if (Node.Text == "abort" || Node.Text == "exit") {
    stop("call " + Node.Text);
    return {};
  }
  if (isElemental(Node) && !Node.Ty.is(Type::Category::None) &&
      llvm::none_of(Node.Operands,
                    [&](const Expr *Each) { return Each && Each->Rank > Node.Rank; }))
    return elemental(Node,
                     std::bind_front(&BodyLowering::elementalIntrinsic, this, std::cref(Node)));
  error("device code cannot call the intrinsic '" + Node.Text + "'" +
        (Node.Text == "transfer" ? " in this way" : ""));
  return standIn(Node.Ty, Node.Rank);
}

} // namespace gangway::fortran
