// The built-in operators. `&&`, `||` and `?:` stay expressions unless an operand that may be
// skipped needs statements; then they become an `if` that sets a temporary.
#include "Frontend/Lower/Body.h"
#include "clang/AST/ComparisonCategories.h"

using namespace clang;

namespace gangway::lowering {
namespace {

/// The `e` of `x = x + e` on a _Float16 variable. As `x += e` it has no rounding step that would
/// hide a reduction.
const Expr *addedToHalf(const BinaryOperator &Store) {
  const auto *Sum = dyn_cast<BinaryOperator>(Store.getRHS()->IgnoreParenImpCasts());
  if (Store.getOpcode() != BO_Assign || !Store.getType()->isFloat16Type() || !Sum ||
      Sum->getOpcode() != BO_Add)
    return nullptr;
  const auto *Name = dyn_cast<DeclRefExpr>(Store.getLHS()->IgnoreParens());
  const auto *Again = dyn_cast<DeclRefExpr>(Sum->getLHS()->IgnoreParenImpCasts());
  return Name && Again && Name->getDecl() == Again->getDecl() ? Sum->getRHS() : nullptr;
}

} // namespace

ir::Operator operatorFor(BinaryOperatorKind Kind) {
  using enum ir::Operator;
  static constexpr std::pair<BinaryOperatorKind, ir::Operator> Operators[] = {
      {BO_Add, Add},         {BO_Sub, Subtract},    {BO_Mul, Multiply},   {BO_Div, Divide},
      {BO_Rem, Remainder},   {BO_Shl, ShiftLeft},   {BO_Shr, ShiftRight}, {BO_And, And},
      {BO_Or, Or},           {BO_Xor, Xor},         {BO_LT, Less},        {BO_LE, LessEqual},
      {BO_GT, Greater},      {BO_GE, GreaterEqual}, {BO_EQ, Equal},       {BO_NE, NotEqual},
      {BO_LAnd, LogicalAnd}, {BO_LOr, LogicalOr}};
  if (BinaryOperator::isCompoundAssignmentOp(Kind))
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  for (auto [Written, Lowered] : Operators)
    if (Written == Kind)
      return Lowered;
  return None;
}

const ir::Expr *BodyLowering::unaryValue(const UnaryOperator &Source) {
  const Expr *Operand = Source.getSubExpr();
  switch (Source.getOpcode()) {
  case UO_AddrOf:
    return readOnlyIfConst(B.addressOf(lvalue(Operand)), Operand->getType());
  case UO_Plus:
    return value(Operand);
  case UO_Minus: {
    const ir::Expr *Value = unrounded(Operand);
    return Value->Kind == ir::ExprKind::Float
               ? B.floating(Value->Ty, -Value->Real)
               : B.cast(Value->Ty,
                        B.unary(ir::Operator::Negate, wrapping(ir::Operator::Subtract, Value)));
  }
  case UO_Not:
    return B.unary(ir::Operator::Complement, value(Operand));
  case UO_LNot:
    return B.unary(ir::Operator::Not, condition(Operand));
  case UO_Real:
  case UO_Imag:
    return complexPart(value(Operand), Source.getOpcode() == UO_Imag);
  case UO_Deref:
    return load(lvalue(&Source), Source.getType());
  default:
    return Source.isIncrementDecrementOp() ? modification(Source)
                                           : refuse(Source, "device code cannot use coroutines");
  }
}

const ir::Expr *BodyLowering::binaryValue(const BinaryOperator &Source) {
  if (Source.isAssignmentOp())
    return modification(Source);
  if (Source.isLogicalOp())
    return logical(Source);
  if (Source.isPtrMemOp())
    return load(binaryObject(Source), Source.getType());
  if (Source.isCommaOp()) {
    discard(Source.getLHS());
    return value(Source.getRHS());
  }
  if (Source.isAdditiveOp() &&
      (Source.getLHS()->getType()->isPointerType() || Source.getRHS()->getType()->isPointerType()))
    return pointerArithmetic(Source);
  const auto Operand = [&](const Expr *Side) {
    return Source.isComparisonOp() ? value(Side) : unrounded(Side);
  };
  const ir::Expr *Left = Operand(Source.getLHS());
  const ir::Expr *Right = after(Left, [&] { return Operand(Source.getRHS()); });
  const ir::Operator Op = operatorFor(Source.getOpcode());
  const ir::Expr *Unsigned = wrapping(Op, Left);
  return Unsigned == Left ? B.binary(Op, Left, Right)
                          : B.cast(Left->Ty, B.binary(Op, Unsigned, Right));
}

const ir::Expr *BodyLowering::wrapping(ir::Operator Op, const ir::Expr *Operand) {
  using enum ir::Operator;
  const ir::Type &Ty = *Operand->Ty;
  if (!Context.getLangOpts().isSignedOverflowDefined() || IsInLoopStep || !Ty.isInteger() ||
      !Ty.Signed || !llvm::is_contained({Add, Subtract, Multiply, ShiftLeft}, Op))
    return Operand;
  return B.cast(B.M.integerType(B.promoted(&Ty)->Size, /*Signed=*/false), Operand);
}

const ir::Expr *BodyLowering::pointerArithmetic(const BinaryOperator &Source) {
  const Expr *Pointer = Source.getLHS(), *Other = Source.getRHS();
  if (!Pointer->getType()->isPointerType())
    std::swap(Pointer, Other);
  QualType Element = Pointer->getType()->getPointeeType();
  const ir::Expr *Left = value(Pointer), *Right = value(Other);
  // GNU C counts in bytes with a `void *`.
  if (Element->isVoidType() || Element->isFunctionType())
    Left = B.cast(Types.stored(Context.getPointerType(Context.CharTy)), Left);
  if (!Other->getType()->isPointerType())
    return B.binary(operatorFor(Source.getOpcode()), Left, scale(Right, Element));
  return B.binary(ir::Operator::Divide, B.binary(ir::Operator::Subtract, Left, Right),
                  flatCount(Element));
}

const ir::Expr *BodyLowering::scale(const ir::Expr *Count, QualType Element) {
  if (!isVariableLength(Element))
    return Count;
  return B.binary(ir::Operator::Multiply, B.cast(B.int64(), Count), flatCount(Element));
}

const ir::Expr *BodyLowering::logical(const BinaryOperator &Source) {
  bool IsAnd = Source.getOpcode() == BO_LAnd;
  const ir::Expr *Left = condition(Source.getLHS());
  if (std::optional<int64_t> Known = ir::constantValue(*Left))
    return *Known == IsAnd ? condition(Source.getRHS()) : Left;
  Fragment Right = branch([&] { return condition(Source.getRHS()); });
  if (Right.isPlain())
    return B.binary(operatorFor(Source.getOpcode()), Left, Right.Value);

  const ir::Expr *Result = temporary(B.M.boolType(), IsAnd ? "both" : "either",
                                     [&](const ir::Expr *Flag) { evaluate(B.assign(Flag, Left)); });
  Right.Before->Children.push_back(B.evaluate(B.assign(Result, Right.Value)));
  emit(B.ifThen(IsAnd ? B.load(Result) : B.unary(ir::Operator::Not, B.load(Result)), Right.Before));
  return B.load(Result);
}

const ir::Expr *BodyLowering::unitStep(QualType Ty) {
  if (Ty->isPointerType())
    return scale(B.integer(B.int32(), 1), Ty->getPointeeType());
  const ir::Type *Lowered = Types.value(Ty);
  return B.integer(B.commonType(Lowered, Lowered), 1);
}

const ir::Expr *BodyLowering::modification(const Expr &Source, const ir::Expr **Target) {
  const auto *Unary = dyn_cast<UnaryOperator>(&Source);
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  const Expr *Changed = Unary ? Unary->getSubExpr() : Binary->getLHS();
  QualType Ty = Changed->getType();

  if (const Expr *Added = Binary && !Target ? addedToHalf(*Binary) : nullptr)
    return update(lvalue(Changed), Ty, ir::Operator::Add, unrounded(Added), false);

  // C++17 evaluates the right side first.
  const ir::Expr *Value = !Binary                            ? B.boolean(true)
                          : Binary->isCompoundAssignmentOp() ? unrounded(Binary->getRHS())
                                                             : value(Binary->getRHS());
  const ir::Expr *Object =
      after(Value, [&] { return Target ? *Target = stable(lvalue(Changed)) : lvalue(Changed); });
  if (Unary)
    return update(Object, Ty, Unary->isIncrementOp() ? ir::Operator::Add : ir::Operator::Subtract,
                  unitStep(Ty), Unary->isPostfix());
  if (Binary->isCompoundAssignmentOp() && Ty->isPointerType())
    Value = scale(Value, Ty->getPointeeType());
  return update(Object, Ty, operatorFor(Binary->getOpcode()), Value, false);
}

const ir::Expr *BodyLowering::update(const ir::Expr *Object, QualType Ty, ir::Operator Op,
                                     const ir::Expr *Value, bool YieldsOld) {
  // CUDA has no compound assignment for these, so `x op= y` is spelled out.
  bool IsOrdinary = Value->Ty->Kind == ir::TypeKind::Complex || Ty->isAnyComplexType()
                        ? Object->Ty == Value->Ty && !Ty.isVolatileQualified()
                        : !Ty->isVoidPointerType() && !isLongDouble(Ty) &&
                              Value->Ty->Kind != ir::TypeKind::LongDouble &&
                              !(YieldsOld && Ty->isBooleanType());
  // A sum keeps its form, so that it can be seen to be a reduction.
  if (Ty->isFloat16Type())
    IsOrdinary &= (Op == ir::Operator::Add || Op == ir::Operator::Subtract) && !YieldsOld &&
                  !Ty.isVolatileQualified();
  if (Op != ir::Operator::None && !IsOrdinary) {
    Object = stable(Object);
    const ir::Expr *Old = YieldsOld ? snapshot(load(Object, Ty), "old") : load(Object, Ty);
    const ir::Expr *Operand =
        Ty->isVoidPointerType() ? B.cast(Types.stored(Context.getPointerType(Context.CharTy)), Old)
                                : Old;
    const ir::Expr *New = B.binary(Op, Operand, Value);
    const ir::Expr *Store =
        update(Object, Ty, ir::Operator::None,
               Ty->isFloat16Type() ? roundToHalf(New) : convert(Object->Ty, New), false);
    return YieldsOld ? B.binary(ir::Operator::Comma, Store, Old) : Store;
  }
  if (Object->Ty->isInteger() && Value->Ty->isInteger() && Op != ir::Operator::ShiftLeft)
    if (const ir::Expr *Common = B.cast(B.commonType(Object->Ty, Value->Ty), Value);
        wrapping(Op, Common) != Common)
      Value = wrapping(Op, Common);
  ir::Expr Store = *B.assign(Object, Value, Op);
  Store.YieldsOld = YieldsOld;
  Store.Volatile = Ty.isVolatileQualified();
  return B.M.create(std::move(Store));
}

void BodyLowering::bindOpaque(const OpaqueValueExpr &Opaque) {
  const Expr *Source = Opaque.getSourceExpr();
  const ir::Expr *Bound = Opaque.isGLValue() ? stable(lvalue(Source)) : snapshot(value(Source));
  Opaques[&Opaque] = Bound;
}

const ir::Expr *BodyLowering::choose(const AbstractConditionalOperator &Source, const ir::Type *Ty,
                                     llvm::function_ref<const ir::Expr *(const Expr *)> Arm) {
  if (const auto *Shortened = dyn_cast<BinaryConditionalOperator>(&Source))
    bindOpaque(*Shortened->getOpaqueValue());
  auto Lower = [&](const Expr *Side) -> const ir::Expr * {
    if (!Side->getType()->isVoidType())
      return Arm(Side);
    discard(Side);
    return Ty ? B.zero(Ty) : nullptr;
  };
  const ir::Expr *Condition = condition(Source.getCond());
  if (std::optional<int64_t> Known = ir::constantValue(*Condition))
    return Lower(*Known ? Source.getTrueExpr() : Source.getFalseExpr());

  Fragment Then = branch([&] { return Lower(Source.getTrueExpr()); });
  Fragment Else = branch([&] { return Lower(Source.getFalseExpr()); });
  if (Ty && Then.isPlain() && Else.isPlain())
    return B.conditional(Condition, B.cast(Ty, Then.Value), B.cast(Ty, Else.Value));

  const ir::Expr *Result = Ty ? temporary(Ty, "chosen", [](const ir::Expr *) {}) : nullptr;
  if (Result)
    for (const Fragment &Side : {Then, Else})
      Side.Before->Children.push_back(B.evaluate(B.assign(Result, Side.Value)));
  if (Then.isPlain())
    emit(B.ifThen(B.unary(ir::Operator::Not, Condition), Else.Before));
  else
    emit(B.ifThen(Condition, Then.Before, Else.isPlain() ? nullptr : Else.Before));
  return Result ? B.load(Result) : nullptr;
}

void BodyLowering::threeWayComparison(const ir::Expr *Result, const BinaryOperator &Source) {
  const ComparisonCategoryInfo &Category = Context.CompCategories.getInfoForType(Source.getType());
  const ir::Expr *Order = B.member(Result, 0);
  const ir::Expr *Left = snapshot(value(Source.getLHS()), "left");
  const ir::Expr *Right = snapshot(value(Source.getRHS()), "right");
  auto Code = [&](const ComparisonCategoryInfo::ValueInfo *Outcome) {
    return B.integer(Order->Ty, Outcome->getIntValue().getExtValue());
  };
  const ir::Expr *Value = Code(Category.getGreater());
  if (Category.isPartial())
    Value = B.conditional(B.binary(ir::Operator::Greater, Left, Right), Value,
                          Code(Category.getUnordered()));
  Value = B.conditional(B.binary(ir::Operator::Equal, Left, Right),
                        Code(Category.getEqualOrEquiv()), Value);
  evaluate(B.assign(Order, B.conditional(B.binary(ir::Operator::Less, Left, Right),
                                         Code(Category.getLess()), Value)));
}

} // namespace gangway::lowering
