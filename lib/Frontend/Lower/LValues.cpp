// The objects that expressions designate.
//
// With `double m[rows][cols]`, `m[i][j]` is `m[i * cols + j]`. A member of a base class is a field
// of the derived record; a base class as a whole is reached by moving and casting a pointer.
#include "Frontend/Lower/Body.h"
#include "Frontend/Lower/Captures.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace gangway::lowering {
namespace {

const CastExpr *asBaseCast(const Expr *Source) {
  const auto *Cast = dyn_cast<CastExpr>(Source->IgnoreParens());
  bool ToBase = Cast && (Cast->getCastKind() == CK_DerivedToBase ||
                         Cast->getCastKind() == CK_UncheckedDerivedToBase);
  return ToBase ? Cast : nullptr;
}

const CXXRecordDecl *classOf(QualType Ty) {
  return (Ty->isPointerType() ? Ty->getPointeeType() : Ty)->getAsCXXRecordDecl();
}

std::string extentName(const Expr &Size) {
  const auto *Name = dyn_cast<DeclRefExpr>(Size.IgnoreParenImpCasts());
  return Name ? Name->getDecl()->getNameAsString() + "_extent" : "extent";
}

} // namespace

const ir::Expr *BodyLowering::lvalue(const Expr *Written) {
  const Expr &Source = unwrap(Written);
  auto Here = at(Source.getExprLoc());
  return computeLValue(Source);
}

const ir::Expr *BodyLowering::computeLValue(const Expr &Source) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Source);
      Name && !isa<EnumConstantDecl>(Name->getDecl()))
    return namedObject(*Name->getDecl(), Source);
  if (const auto *Member = dyn_cast<MemberExpr>(&Source))
    return memberObject(*Member);
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Source)) {
    bindExtents(Literal->getType());
    return materialize(*Literal->getInitializer());
  }
  const auto *Unary = dyn_cast<UnaryOperator>(&Source);
  if (Unary && Unary->getOpcode() == UO_Deref)
    return B.dereference(value(Unary->getSubExpr()));
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Source)) {
    if (!Subscript->getBase()->getType()->isPointerType())
      return refuse(Source, "device code cannot use the host's vector types");
    const ir::Expr *Pointer = value(Subscript->getBase());
    const ir::Expr *Position = after(Pointer, [&] { return value(Subscript->getIdx()); });
    return element(Pointer, scale(Position, Source.getType()));
  }
  if (Source.isPRValue())
    return materialize(Source);

  if (Unary && Unary->isIncrementDecrementOp()) {
    const ir::Expr *Object = nullptr;
    evaluate(modification(Source, &Object));
    return Object;
  }
  if (Unary) {
    const ir::Expr *Object = lvalue(Unary->getSubExpr());
    return Object->Ty->Kind == ir::TypeKind::Complex
               ? B.member(Object, Unary->getOpcode() == UO_Imag)
               : Object;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Source))
    return binaryObject(*Binary);
  if (const auto *Cast = dyn_cast<CastExpr>(&Source))
    return castObject(*Cast);
  if (const auto *Call = dyn_cast<CallExpr>(&Source))
    return B.dereference(call(*Call));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source)) {
    if (Choice->refersToBitField() || Choice->getObjectKind() == OK_BitField)
      return refuse(Source, "device code cannot assign to a choice between bit-fields");
    return B.dereference(
        choose(*Choice, B.M.pointerType(Types.stored(Source.getType())), [&](const Expr *Arm) {
          return readOnlyIfConst(B.addressOf(lvalue(Arm)), Arm->getType());
        }));
  }
  if (const auto *Full = dyn_cast<FullExpr>(&Source))
    return fullExpression([&] { return lvalue(Full->getSubExpr()); });
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Source))
    return materialize(*Temporary->getSubExpr(),
                       Temporary->getStorageDuration() != SD_FullExpression);
  if (const auto *Text = dyn_cast<StringLiteral>(&Source))
    return stringObject(*Text);
  if (const auto *Predefined = dyn_cast<PredefinedExpr>(&Source))
    return stringObject(*Predefined->getFunctionName());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&Source))
    return Opaques.lookup(Opaque);
  if (isa<CXXTypeidExpr>(Source))
    return refuse(Source, "device code cannot use 'typeid'");
  return refuse(Source, Twine("device code cannot use this kind of expression (") +
                            Source.getStmtClassName() + ")");
}

const ir::Expr *BodyLowering::namedObject(const ValueDecl &Named, const Expr &Use) {
  if (const ir::Expr *Known = Objects.lookup(Named.getCanonicalDecl()))
    return Known->Kind == ir::ExprKind::Variable ? B.variable(Known->Var) : Known;
  if (const auto *Callee = dyn_cast<FunctionDecl>(&Named))
    return functionObject(*Callee, Use);
  if (const ir::Variable *Constant = Unit.residentConstant(Named, Chain))
    return B.variable(Constant);
  // Such an object holds nothing, and libraries name many: std::nullopt, Eigen::all.
  const auto *Var = dyn_cast<VarDecl>(&Named);
  if (Var && Var->hasGlobalStorage() && isEmptyClass(Use.getType()))
    return temporary(Types.stored(Use.getType()), Named.getName(), [](const ir::Expr *) {});

  if (Captures && isa<VarDecl, BindingDecl>(Named)) {
    const ir::Expr *Object = B.variable(Captures->variable(Named, Use));
    return isVariableLength(Use.getType()) ? B.index(Object, B.integer(B.int32(), 0)) : Object;
  }
  if (Var && Var->hasGlobalStorage())
    if (const ir::Variable *Global = Unit.hostGlobal(*Var, Use.getExprLoc(), Chain))
      return B.variable(Global);
  return refuse(Use, "device code cannot reach " + quoted(Named) + " from here");
}

const ir::Expr *BodyLowering::memberObject(const MemberExpr &Source) {
  const auto *Member = dyn_cast<FieldDecl>(Source.getMemberDecl());
  if (!Member) {
    discard(Source.getBase());
    return namedObject(*Source.getMemberDecl(), Source);
  }
  const Expr *Base = Source.getBase();
  int64_t Offset = 0;
  for (; const CastExpr *Cast = asBaseCast(Base); Base = Cast->getSubExpr())
    Offset += baseOffset(*Cast);
  const ir::Expr *Object =
      field(Source.isArrow() ? B.dereference(value(Base)) : lvalue(Base), *Member, Offset);
  return Member->getType()->isReferenceType() ? B.dereference(B.load(Object)) : Object;
}

const ir::Expr *BodyLowering::field(const ir::Expr *Object, const FieldDecl &Member,
                                    int64_t BaseOffset) {
  uint64_t BitOffset = BaseOffset * 8 + Context.getFieldOffset(&Member);
  if (std::optional<unsigned> Number = Types.findField(*Object->Ty, Member, BitOffset))
    return B.member(Object, *Number);
  return objectAt(Object, BitOffset / 8, Types.stored(Member.getType()));
}

const ir::Expr *BodyLowering::displace(const ir::Expr *Pointer, const ir::Expr *Bytes,
                                       const ir::Type *Pointee) {
  if (ir::constantValue(*Bytes) != 0)
    Pointer =
        B.binary(ir::Operator::Add,
                 B.cast(Types.stored(Context.getPointerType(Context.CharTy)), Pointer), Bytes);
  return B.cast(B.M.pointerType(Pointee), Pointer);
}

const ir::Expr *BodyLowering::objectAt(const ir::Expr *Object, int64_t Bytes, const ir::Type *Ty) {
  return B.dereference(displace(B.addressOf(Object), B.integer(B.int64(), Bytes), Ty));
}

const ir::Expr *BodyLowering::baseObject(const ir::Expr *Object, const CXXRecordDecl &Class,
                                         const CXXRecordDecl &Base) {
  CXXBasePaths Paths;
  int64_t Offset = 0;
  if (Class.isDerivedFrom(&Base, Paths))
    for (const CXXBasePathElement &Step : Paths.front())
      Offset += baseOffset(*Step.Class, *Step.Base);
  return objectAt(Object, Offset, Types.record(Base));
}

int64_t BodyLowering::baseOffset(const CXXRecordDecl &Class, const CXXBaseSpecifier &Base) {
  const CXXRecordDecl *Inherited = Base.getType()->getAsCXXRecordDecl();
  if (!Base.isVirtual())
    return Context.getASTRecordLayout(&Class).getBaseClassOffset(Inherited).getQuantity();
  error(here(), "device code cannot use the virtual base class " + quoted(*Inherited));
  return 0;
}

int64_t BodyLowering::baseOffset(const CastExpr &Source) {
  bool IsDown = Source.getCastKind() == CK_BaseToDerived;
  const CXXRecordDecl *Class = classOf(IsDown ? Source.getType() : Source.getSubExpr()->getType());
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : Source.path()) {
    Offset += baseOffset(*Class, *Step);
    Class = Step->getType()->getAsCXXRecordDecl();
  }
  return IsDown ? -Offset : Offset;
}

const ir::Expr *BodyLowering::castObject(const CastExpr &Source) {
  if (Source.getCastKind() == CK_Dynamic)
    return refuse(Source, "device code cannot use 'dynamic_cast'");
  const ir::Expr *Object = lvalue(Source.getSubExpr());
  const ir::Type *Ty = Types.stored(Source.getType());
  if (Object->Ty == Ty)
    return Object;
  const ir::Expr *Pointer = readOnlyIfConst(B.addressOf(Object), Source.getType());
  return B.dereference(displace(Pointer, B.integer(B.int64(), baseOffset(Source)), Ty));
}

const ir::Expr *BodyLowering::binaryObject(const BinaryOperator &Source) {
  if (Source.isCommaOp()) {
    discard(Source.getLHS());
    return lvalue(Source.getRHS());
  }
  if (Source.isPtrMemOp()) {
    const ir::Expr *Pointer = selfPointer(*Source.getLHS());
    return B.dereference(displace(Pointer, value(Source.getRHS()), Types.stored(Source.getType())));
  }
  const ir::Expr *Object = nullptr;
  evaluate(modification(Source, &Object));
  return Object;
}

const ir::Expr *BodyLowering::stringObject(const StringLiteral &Source) {
  const ir::Type *Ty = Types.stored(Source.getType());
  if (Source.getCharByteWidth() == 1)
    return B.dereference(B.cast(B.M.pointerType(Ty), B.string(Source.getBytes())));
  APValue Units(APValue::UninitArray(), Ty->Count, Ty->Count);
  QualType UnitType = Context.getBaseElementType(Source.getType());
  for (unsigned Number = 0; Number < Ty->Count; ++Number)
    Units.getArrayInitializedElt(Number) = APValue(Context.MakeIntValue(
        Number < Source.getLength() ? Source.getCodeUnit(Number) : 0, UnitType));
  return B.variable(Unit.residentValue("text", Units, Source.getType(), here(), Chain));
}

const ir::Expr *BodyLowering::materialize(const Expr &Source, bool UntilEndOfScope) {
  const ir::Expr *Object = temporary(Types.stored(Source.getType()), "tmp",
                                     [&](const ir::Expr *Fresh) { initialize({Fresh}, &Source); });
  destroyLater(UntilEndOfScope ? Cleanups : Temporaries, Object, Source.getType());
  return Object;
}

const ir::Expr *BodyLowering::bindReference(const Expr *Source, QualType Reference) {
  return readOnlyIfConst(B.addressOf(lvalue(Source)), Reference.getNonReferenceType());
}

const ir::Expr *BodyLowering::readOnlyIfConst(const ir::Expr *Pointer, QualType Pointee) {
  if (!isImmutable(Pointee, Context))
    return Pointer;
  if (Pointer->Kind == ir::ExprKind::AddressOf) {
    ir::Expr Address = *Pointer;
    Address.ReadOnly = true;
    return B.M.create(std::move(Address));
  }
  bool IsDerived = Pointer->Kind == ir::ExprKind::Cast ||
                   (Pointer->Kind == ir::ExprKind::Binary && Pointer->Op == ir::Operator::Add);
  if (!IsDerived)
    return Pointer;
  auto Operands = Pointer->Operands;
  Operands[0] = readOnlyIfConst(Operands[0], Pointee);
  return B.withOperands(*Pointer, Operands);
}

const ir::Expr *BodyLowering::thisPointer(const Expr &Use) {
  if (This)
    return This;
  if (!Captures)
    return refuse(Use, "device code cannot reach 'this' from here");
  return readOnlyIfConst(B.addressOf(B.variable(Captures->thisObject(Use))),
                         Use.getType()->getPointeeType());
}

const ir::Expr *BodyLowering::element(const ir::Expr *Pointer, const ir::Expr *Position) {
  if (Pointer->Kind != ir::ExprKind::AddressOf || Pointer->operand().Kind != ir::ExprKind::Index)
    return B.index(Pointer, Position);
  const ir::Expr &Row = Pointer->operand();
  if (ir::constantValue(Row.operand(1)) != 0)
    Position = B.binary(ir::Operator::Add, B.cast(B.int64(), &Row.operand(1)),
                        B.cast(B.int64(), Position));
  return B.index(&Row.operand(), Position);
}

void BodyLowering::defineExtent(const VariableArrayType &Array, const ir::Expr *Length) {
  const ir::Expr *Extent =
      temporary(B.int64(), extentName(*Array.getSizeExpr()),
                [&](const ir::Expr *Object) { evaluate(B.assign(Object, Length)); });
  Extents[Array.getSizeExpr()] = Extent->Var;
}

void BodyLowering::bindExtents(QualType Ty) {
  while (!Ty.isNull() && Ty->isVariablyModifiedType()) {
    // The extents of a named type were fixed where it was defined, which may be on the host.
    if (const auto *Alias = dyn_cast<TypedefType>(Ty.getTypePtr())) {
      if (Captures)
        Captures->offerExtents(Ty, "(*(" + Alias->getDecl()->getNameAsString() + " *)0)");
      return;
    }
    if (const auto *Typeof = dyn_cast<TypeOfExprType>(Ty.getTypePtr()))
      return evaluate(Typeof->getUnderlyingExpr()->isGLValue()
                          ? lvalue(Typeof->getUnderlyingExpr())
                          : value(Typeof->getUnderlyingExpr()));
    if (isa<DeducedType, DecltypeType>(Ty.getTypePtr()))
      return;
    if (const auto *Array = dyn_cast<VariableArrayType>(Ty.getTypePtr());
        Array && Array->getSizeExpr() && !Extents.contains(Array->getSizeExpr()))
      defineExtent(*Array, value(Array->getSizeExpr()));
    if (const auto *Array = dyn_cast<ArrayType>(Ty.getTypePtr()))
      Ty = Array->getElementType();
    else if (Ty.getSingleStepDesugaredType(Context) != Ty)
      Ty = Ty.getSingleStepDesugaredType(Context);
    else
      Ty = Ty->getPointeeType();
  }
}

const ir::Expr *BodyLowering::extent(const ArrayType &Array) {
  if (const auto *Fixed = dyn_cast<ConstantArrayType>(&Array))
    return B.integer(B.int64(), Fixed->getZExtSize());
  const auto *Variable = dyn_cast<VariableArrayType>(&Array);
  const Expr *Size = Variable ? Variable->getSizeExpr() : nullptr;
  if (!Size)
    return nullptr;
  if (std::optional<llvm::APSInt> Known = Size->getIntegerConstantExpr(Context))
    return B.integer(B.int64(), Known->getExtValue());
  const ir::Variable *&Extent = Extents[Size];
  if (!Extent && Captures)
    Extent = Captures->extent(*Variable, extentName(*Size));
  if (Extent)
    return B.load(Extent);
  error(here(), "device code cannot reach the length of this variable-length array from here");
  return B.integer(B.int64(), 1);
}

const ir::Expr *BodyLowering::flatCount(QualType Ty) {
  if (!isVariableLength(Ty))
    return B.integer(B.int64(), 1);
  const ArrayType *Array = Context.getAsArrayType(Ty);
  const ir::Expr *Length = extent(*Array);
  const ir::Expr *Inner = flatCount(Array->getElementType());
  return Length ? B.binary(ir::Operator::Multiply, Length, Inner) : Inner;
}

} // namespace gangway::lowering
