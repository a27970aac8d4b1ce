// The values of expressions: constants, conversions, and the way to every other kind.
#include "Frontend/Lower/Body.h"
#include "Frontend/Lower/Library.h"
#include "IR/Intrinsics.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace gangway::lowering {
namespace {

bool isComplex(const ir::Type *Ty) { return Ty->Kind == ir::TypeKind::Complex; }

/// Whether Clang may know the value better than the plain translation of Source would show it.
/// Arithmetic on literals is left as the user wrote it.
bool isWorthEvaluating(const Expr &Source, const DirectiveTable &Directives) {
  if (const auto *Call = dyn_cast<CallExpr>(&Source)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    // A routine may be bound to another function on the device.
    return Callee &&
           (Callee->getBuiltinID() || (Callee->isConstexpr() && !Directives.findRoutine(*Callee)));
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Source))
    return isa<EnumConstantDecl>(Name->getDecl()) || Name->isNonOdrUse() == NOUR_Constant;
  if (const auto *Member = dyn_cast<MemberExpr>(&Source))
    return isa<EnumConstantDecl>(Member->getMemberDecl());
  if (isa<UnaryOperator, CastExpr>(Source))
    return Source.getType()->isMemberPointerType() || Source.getType()->isFloat16Type();
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, ImaginaryLiteral,
             CXXBoolLiteralExpr, CXXNullPtrLiteralExpr, GNUNullExpr, ConstantExpr,
             UnaryExprOrTypeTraitExpr, OffsetOfExpr, TypeTraitExpr, ArrayTypeTraitExpr,
             ExpressionTraitExpr, CXXNoexceptExpr, SizeOfPackExpr, ConceptSpecializationExpr,
             RequiresExpr, SourceLocExpr>(Source);
}

/// Whether Source converts another type to _Float16.
bool makesHalf(const Expr &Source) {
  const auto *Cast = dyn_cast<CastExpr>(&Source);
  return Cast && Cast->isPRValue() && Cast->getType()->isFloat16Type() &&
         !Cast->getSubExpr()->getType()->isFloat16Type() &&
         Cast->getCastKind() != CK_LValueToRValueBitCast;
}

bool isHalfArithmetic(const Expr &Source) {
  if (!Source.getType()->isFloat16Type())
    return false;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Source))
    return Unary->getOpcode() == UO_Minus && isHalfArithmetic(unwrap(Unary->getSubExpr()));
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  return Binary && (Binary->isAdditiveOp() || Binary->isMultiplicativeOp());
}

const ValueDecl *namedDeclaration(const Expr &Source) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Source))
    return Name->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(&Source);
  return Member ? dyn_cast<VarDecl>(Member->getMemberDecl()) : nullptr;
}

} // namespace

const Expr &unwrap(const Expr *Source) {
  for (;;) {
    Source = Source->IgnoreParens();
    if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(Source))
      Source = Parameter->getReplacement();
    else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Source))
      Source = Argument->getExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Source))
      Source = Default->getExpr();
    else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Source))
      Source = Bound->getSubExpr();
    else if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Source))
      Source = Rewritten->getSemanticForm();
    else if (const auto *Indexed = dyn_cast<PackIndexingExpr>(Source))
      Source = Indexed->getSelectedExpr();
    else if (const auto *List = dyn_cast<InitListExpr>(Source);
             List && List->isSemanticForm() && List->isTransparent())
      Source = List->getInit(0);
    else if (const auto *Cast = dyn_cast<CastExpr>(Source);
             Cast && Cast->isPRValue() && Cast->getSubExpr()->isPRValue() &&
             (Cast->getCastKind() == CK_ConstructorConversion ||
              Cast->getCastKind() == CK_UserDefinedConversion ||
              (Cast->getCastKind() == CK_NoOp && !Cast->getType()->isPointerType())))
      Source = Cast->getSubExpr();
    else
      return *Source;
  }
}

const ir::Expr *BodyLowering::refuseHostType(const Expr &Source) {
  QualType Ty = Source.getType();
  if (!Ty->isVectorType())
    return refuse(Source, "device code cannot use the type '" + Ty.getAsString() + "'");
  bool IsEigen = Function && StringRef(Function->getQualifiedNameAsString()).starts_with("Eigen::");
  return refuse(Source,
                Twine("device code cannot use the host's SIMD intrinsics and vector types") +
                    (IsEigen ? "; compile with -DEIGEN_DONT_VECTORIZE" : ""));
}

const ir::Expr *BodyLowering::value(const Expr *Written) {
  const Expr &Source = unwrap(Written);
  auto Here = at(Source.getExprLoc());
  if (Source.getType()->isVoidType()) {
    discard(&Source);
    return nullptr;
  }
  if (isHostOnly(Source.getType())) {
    refuseHostType(Source);
    return B.zero(Types.value(Source.getType()));
  }

  if (const ir::Expr *Known = foldedValue(Source))
    return Known;
  const ir::Expr *Computed = computeValue(Source);
  const ir::Type *Ty = Types.value(Source.getType());
  if (makesHalf(Source) || isHalfArithmetic(Source))
    return roundToHalf(Computed);
  return Computed ? convert(Ty, Computed) : B.zero(Ty);
}

const ir::Expr *BodyLowering::unrounded(const Expr *Written) {
  const Expr &Source = *Written->IgnoreParens();
  auto Here = at(Source.getExprLoc());
  return isHalfArithmetic(Source) ? computeValue(Source) : value(&Source);
}

const ir::Expr *BodyLowering::roundToHalf(const ir::Expr *Value) {
  const ir::Expr *Real = complexPart(Value, 0);
  if (Real->Ty->Kind == ir::TypeKind::LongDouble)
    Real = B.cast(B.M.floatType(8), Real);
  return B.intrinsic(ir::Intrinsic::RoundToHalf, B.M.floatType(4), {Real});
}

const ir::Expr *BodyLowering::foldedValue(const Expr &Source) {
  QualType Ty = Source.getType();
  if (!Ty->isScalarType())
    return nullptr;
  // A floating constant of the code's own keeps its name; an integer may be a loop's bound.
  if (const ValueDecl *Named = namedDeclaration(Source);
      Named && (Ty->isIntegerType() || !Objects.contains(Named)) && !Source.HasSideEffects(Context))
    if (const ir::Expr *Known = Unit.scalarConstant(*Named))
      return Known;
  if (const auto *Constant = dyn_cast<ConstantExpr>(&Source);
      Constant && Constant->hasAPValueResult() && Constant->isPRValue())
    return Unit.constant(Constant->getAPValueResult(), Ty, here(), Chain);
  Expr::EvalResult Result;
  if (isWorthEvaluating(Source, Unit.Directives) && Source.EvaluateAsRValue(Result, Context) &&
      !Result.HasSideEffects)
    return Unit.constant(Result.Val, Ty, here(), Chain);
  return nullptr;
}

const ir::Expr *BodyLowering::computeValue(const Expr &Source) {
  QualType Ty = Source.getType();
  if (const ir::Expr *Classified = lowerCharacterLookup(*this, Source))
    return Classified;
  if (const auto *Cast = dyn_cast<CastExpr>(&Source))
    return castValue(*Cast);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Source);
      Construction && Construction->getNumArgs() == 1 &&
      Construction->getConstructor()->isTrivial())
    return value(Construction->getArg(0));
  if (isBuiltInPlace(Source))
    return load(materialize(Source), Ty);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Source))
    return unaryValue(*Unary);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Source))
    return binaryValue(*Binary);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source))
    return choose(*Choice, Types.value(Ty), [&](const Expr *Arm) { return value(Arm); });
  if (const auto *Full = dyn_cast<FullExpr>(&Source))
    return fullExpression([&] { return value(Full->getSubExpr()); });
  // What is only copied need not be in memory first.
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Source);
      Temporary && !isIndirect(Ty))
    return value(Temporary->getSubExpr());
  if (Source.isGLValue() || isa<MemberExpr, CompoundLiteralExpr>(Source))
    return load(lvalue(&Source), Ty);
  if (const auto *Call = dyn_cast<CallExpr>(&Source))
    return call(*Call);

  switch (Source.getStmtClass()) {
  case Stmt::CXXThisExprClass:
    return thisPointer(Source);
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return Ty->isMemberPointerType() ? B.integer(B.int64(), -1) : B.zero(Types.value(Ty));
  case Stmt::InitListExprClass: {
    const auto &List = cast<InitListExpr>(Source);
    if (List.getNumInits() == 2 && Ty->isAnyComplexType())
      return B.aggregate(Types.value(Ty), {value(List.getInit(0)), value(List.getInit(1))});
    return List.getNumInits() ? value(List.getInit(0)) : B.zero(Types.value(Ty));
  }
  case Stmt::UnaryExprOrTypeTraitExprClass:
    return sizeValue(cast<UnaryExprOrTypeTraitExpr>(Source));
  case Stmt::OffsetOfExprClass:
    return offsetValue(cast<OffsetOfExpr>(Source));
  case Stmt::OpaqueValueExprClass:
    return Opaques.lookup(cast<OpaqueValueExpr>(&Source));
  case Stmt::ArrayInitIndexExprClass:
    return ArrayPosition;
  case Stmt::CXXNewExprClass:
    return newExpression(cast<CXXNewExpr>(Source));
  case Stmt::VAArgExprClass:
    return refuse(Source, "device code cannot take variable arguments");
  case Stmt::AtomicExprClass:
    return refuse(Source, "device code cannot use the host's atomics; use '#pragma acc atomic'");
  default:
    return refuse(Source, Twine("device code cannot use this kind of expression (") +
                              Source.getStmtClassName() + ")");
  }
}

const ir::Expr *BodyLowering::load(const ir::Expr *Object, QualType Ty) {
  if (isEmptyClass(Ty)) {
    evaluate(Object);
    return B.zero(Object->Ty);
  }
  ir::Expr Load = *B.load(Object);
  Load.Volatile = Ty.isVolatileQualified();
  return B.M.create(std::move(Load));
}

const ir::Expr *BodyLowering::condition(const Expr *Source) {
  return convert(B.M.boolType(), value(Source));
}

void BodyLowering::discard(const Expr *Written) {
  const Expr &Source = unwrap(Written);
  auto Here = at(Source.getExprLoc());
  const auto *Cast = dyn_cast<CastExpr>(&Source);
  const auto *Unary = dyn_cast<UnaryOperator>(&Source);
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  const auto *Call = dyn_cast<CallExpr>(&Source);
  auto DiscardPart = [&](const Expr *Part) {
    discard(Part);
    return nullptr;
  };

  if (Cast && Cast->getCastKind() == CK_ToVoid) {
    discard(Cast->getSubExpr());
  } else if (const auto *Full = dyn_cast<FullExpr>(&Source)) {
    if (!isa<ConstantExpr>(Full))
      fullExpression([&] { return DiscardPart(Full->getSubExpr()); });
  } else if (isHostOnly(Source.getType())) {
    refuseHostType(Source);
  } else if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    discard(Binary->getRHS());
  } else if ((Binary && Binary->isAssignmentOp()) || (Unary && Unary->isIncrementDecrementOp())) {
    evaluate(modification(Source));
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source)) {
    choose(*Choice, nullptr, DiscardPart);
  } else if (const auto *Block = dyn_cast<StmtExpr>(&Source)) {
    statementExpression(*Block, DiscardPart);
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Source)) {
    deleteExpression(*Delete);
  } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(&Source)) {
    const Expr *Thrown = Throw->getSubExpr();
    std::string What = Thrown ? Thrown->getType().getAsString(Context.getPrintingPolicy()) : "";
    evaluate(stop(B.string("exception" + (Thrown ? " of type '" + What + "'" : "") +
                           " thrown on the device")));
  } else if (Call && (Call->isGLValue() || !isIndirect(Call->getType()))) {
    evaluate(call(*Call));
  } else if (Source.getType()->isVoidType()) {
    if (Unary)
      discard(Unary->getSubExpr());
    else if (!isa<CXXScalarValueInitExpr, InitListExpr>(Source))
      computeValue(Source);
  } else if (Source.HasSideEffects(Context) || isIndirect(Source.getType())) {
    // `(void)x` must not capture x, nor read it.
    evaluate(Source.isGLValue() || isBuiltInPlace(Source) ? lvalue(&Source) : value(&Source));
  }
}

void BodyLowering::statementExpression(const StmtExpr &Source,
                                       llvm::function_ref<void(const Expr *)> Finish) {
  const CompoundStmt *Body = Source.getSubStmt();
  emit(scope([&] {
    for (const Stmt *Each : Body->body()) {
      const auto *Last = Each == Body->body_back() ? dyn_cast<ValueStmt>(Each) : nullptr;
      if (!Last || !Last->getExprStmt()) {
        statement(Each);
        continue;
      }
      for (const auto *Labelled = dyn_cast<LabelStmt>(Last); Labelled;
           Labelled = dyn_cast<LabelStmt>(Labelled->getSubStmt()))
        placeLabel(*Labelled);
      Finish(Last->getExprStmt());
    }
  }));
}

const ir::Expr *BodyLowering::complexPart(const ir::Expr *Value, unsigned Part) {
  if (!isComplex(Value->Ty))
    return Part == 0 ? Value : B.binary(ir::Operator::Comma, Value, B.zero(Value->Ty));
  if (Value->Kind == ir::ExprKind::Load)
    return B.load(B.member(&Value->operand(), Part));
  if (Value->Kind == ir::ExprKind::Aggregate && !hasEffects(*Value))
    return &Value->operand(Part);
  return B.intrinsic(Part ? ir::Intrinsic::Cimag : ir::Intrinsic::Creal, Value->Ty->Element,
                     {Value});
}

const ir::Expr *BodyLowering::convert(const ir::Type *Ty, const ir::Expr *Value) {
  Ty = B.M.valueType(Ty);
  if (isComplex(Ty) == isComplex(Value->Ty))
    return B.cast(Ty, Value);
  if (isComplex(Ty))
    return B.aggregate(Ty, {B.cast(Ty->Element, Value), B.zero(Ty->Element)});
  if (Ty->Kind == ir::TypeKind::Bool)
    return B.binary(ir::Operator::NotEqual, Value, convert(Value->Ty, B.zero(B.int32())));
  return B.cast(Ty, complexPart(Value, 0));
}

const ir::Expr *BodyLowering::castValue(const CastExpr &Source) {
  const Expr *Operand = Source.getSubExpr();
  QualType Ty = Source.getType();
  if (isa<ExplicitCastExpr>(Source))
    bindExtents(Ty);
  bool KeepsValue = Source.getCastKind() == CK_NoOp && !Ty->isPointerType();
  if (Source.isGLValue() && !KeepsValue)
    return load(lvalue(&Source), Ty);

  switch (Source.getCastKind()) {
  case CK_ArrayToPointerDecay: {
    if (const auto *Text = dyn_cast<StringLiteral>(Operand->IgnoreParens());
        Text && Text->getCharByteWidth() == 1)
      return B.string(Text->getBytes());
    const ir::Expr *Array = lvalue(Operand);
    return readOnlyIfConst(isVariableLength(Operand->getType()) ? B.addressOf(Array)
                                                                : B.decay(Array),
                           Ty->getPointeeType());
  }
  case CK_FunctionToPointerDecay:
    return B.addressOf(lvalue(Operand));
  case CK_NullToPointer:
    discard(Operand);
    return B.zero(Types.value(Ty));
  case CK_NoOp:
  case CK_BitCast: {
    const ir::Expr *Value = value(Operand);
    return Ty->isPointerType() ? readOnlyIfConst(Value, Ty->getPointeeType()) : Value;
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return Ty->isPointerType() ? basePointer(Source) : load(castObject(Source), Ty);
  case CK_LValueToRValueBitCast:
    return B.load(temporary(Types.stored(Ty), "bits", [&](const ir::Expr *Copy) {
      copyBytes(Copy, lvalue(Operand), Copy->Ty->Size);
    }));
  case CK_ToUnion:
    return B.load(temporary(Types.stored(Ty), "tmp", [&](const ir::Expr *Union) {
      initializeField({Union}, *Source.getTargetUnionField(), Operand);
    }));
  case CK_MemberPointerToBoolean:
    return B.binary(ir::Operator::NotEqual, value(Operand), B.integer(B.int64(), -1));
  case CK_Dynamic:
    return refuse(Source, "device code cannot use 'dynamic_cast'");
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    return refuse(Source, "device code cannot convert a pointer to a member at run time");
  default:
    // `value` converts the result, which is all that is left to do.
    return value(Operand);
  }
}

const ir::Expr *BodyLowering::basePointer(const CastExpr &Source) {
  const ir::Expr *Pointer = value(Source.getSubExpr());
  const ir::Type *Ty = Types.value(Source.getType());
  int64_t Offset = baseOffset(Source);
  bool MayBeNull = Offset && Source.getCastKind() != CK_UncheckedDerivedToBase &&
                   !isa<CXXThisExpr>(Source.getSubExpr()->IgnoreParenImpCasts()) &&
                   Pointer->Kind != ir::ExprKind::AddressOf;
  if (MayBeNull && hasEffects(*Pointer))
    Pointer = snapshot(Pointer);
  const ir::Expr *Moved = displace(Pointer, B.integer(B.int64(), Offset), Ty->Element);
  return MayBeNull ? B.conditional(Pointer, Moved, B.zero(Ty)) : Moved;
}

const ir::Expr *BodyLowering::sizeValue(const UnaryExprOrTypeTraitExpr &Source) {
  QualType Ty = Source.getTypeOfArgument();
  if (Source.isArgumentType())
    bindExtents(Ty);
  else
    evaluate(lvalue(Source.getArgumentExpr()));
  return B.binary(ir::Operator::Multiply, flatCount(Ty),
                  B.integer(B.int64(), Types.stored(Ty)->Size));
}

/// `offsetof(struct S, a[i])`, which is no constant.
const ir::Expr *BodyLowering::offsetValue(const OffsetOfExpr &Source) {
  const ir::Expr *Bytes = B.integer(B.int64(), 0);
  QualType Ty = Source.getTypeSourceInfo()->getType();
  for (unsigned Number = 0; Number < Source.getNumComponents(); ++Number) {
    const OffsetOfNode &Step = Source.getComponent(Number);
    const ir::Expr *Part = nullptr;
    if (Step.getKind() == OffsetOfNode::Field) {
      Ty = Step.getField()->getType();
      Part = B.integer(B.int64(), Context.getFieldOffset(Step.getField()) / 8);
    } else if (Step.getKind() == OffsetOfNode::Array) {
      Ty = Context.getAsArrayType(Ty)->getElementType();
      Part = B.binary(ir::Operator::Multiply, value(Source.getIndexExpr(Step.getArrayExprIndex())),
                      B.integer(B.int64(), Types.stored(Ty)->Size));
    } else {
      return refuse(Source, "device code cannot use 'offsetof' through a base class");
    }
    Bytes = B.binary(ir::Operator::Add, Bytes, Part);
  }
  return Bytes;
}

} // namespace gangway::lowering
