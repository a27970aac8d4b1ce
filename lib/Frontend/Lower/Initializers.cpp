// Gives objects their first values, in place. `struct P p = {.y = n};` becomes
//
//   P p = {}; p.y = n;
#include "Frontend/Lower/Body.h"
#include "IR/Intrinsics.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace gangway::lowering {
namespace {

ArrayRef<Expr *> partsOf(const Expr &List) {
  if (const auto *Braces = dyn_cast<InitListExpr>(&List))
    return Braces->inits();
  return cast<CXXParenListInitExpr>(List).getInitExprs();
}

const Expr *fillerOf(const Expr &List) {
  if (const auto *Braces = dyn_cast<InitListExpr>(&List))
    return Braces->getArrayFiller();
  return cast<CXXParenListInitExpr>(List).getArrayFiller();
}

const FieldDecl *unionFieldOf(const Expr &List) {
  if (const auto *Braces = dyn_cast<InitListExpr>(&List))
    return Braces->getInitializedFieldInUnion();
  return cast<CXXParenListInitExpr>(List).getInitializedFieldInUnion();
}

bool isList(const Expr &Source) { return isa<InitListExpr, CXXParenListInitExpr>(Source); }

/// Whether the list leaves parts of its object to be zero.
bool hasGaps(const Expr *Source) {
  if (!Source || isa<ImplicitValueInitExpr>(Source))
    return Source;
  if (!isList(*Source))
    return false;
  return (Source->getType()->isUnionType() && !Source->getType()->getAsCXXRecordDecl()) ||
         hasGaps(fillerOf(*Source)) || llvm::any_of(partsOf(*Source), hasGaps);
}

/// Whether Code does nothing with the scalar Var but take its value.
bool isOnlyReadIn(const Stmt *Code, const ValueDecl &Var) {
  if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(Code))
    return Name->getDecl() != &Var;
  if (const auto *Cast = dyn_cast_if_present<CastExpr>(Code);
      Cast && Cast->getCastKind() == CK_LValueToRValue &&
      isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens()))
    return true;
  if (const auto *Inner = dyn_cast_if_present<LambdaExpr>(Code))
    return isOnlyReadIn(Inner->getBody(), Var) &&
           llvm::none_of(Inner->captures(),
                         [&](const LambdaCapture &Each) { return Inner->isInitCapture(&Each); });
  return !Code ||
         llvm::all_of(Code->children(), [&](const Stmt *Part) { return isOnlyReadIn(Part, Var); });
}

/// Whether Lambda captures a variable, by the reference Captured, that it never changes.
bool isOnlyReadBy(const LambdaExpr &Lambda, const Expr &Captured) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Captured);
  return Name && isOnlyReadIn(&Lambda, *Name->getDecl());
}

/// The address of Object, for code that is known only to read it.
const ir::Expr *viewOf(const ir::Builder &B, const ir::Expr *Object) {
  ir::Expr Address = *B.addressOf(Object);
  Address.ReadOnly = Address.IsNeverWritten = Address.Kind == ir::ExprKind::AddressOf;
  return B.M.create(std::move(Address));
}

} // namespace

bool isBuiltInPlace(const Expr &Source) {
  QualType Ty = Source.getType();
  if (Source.isGLValue())
    return false;
  if (isa<StmtExpr>(Source) || isIndirect(Ty) || Ty->isArrayType())
    return true;
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  return Ty->isRecordType() &&
         (isList(Source) || (Binary && Binary->getOpcode() == BO_Cmp) ||
          isa<CXXConstructExpr, CXXInheritedCtorInitExpr, LambdaExpr, CXXStdInitializerListExpr,
              DesignatedInitUpdateExpr, ConstantExpr>(Source));
}

void BodyLowering::initialize(Destination Place, const Expr *Written) {
  const Expr &Source = unwrap(Written);
  auto Here = at(Source.getExprLoc());
  QualType Ty = Source.getType();
  auto InitializeFrom = [&](const Expr *Part) {
    initialize(Place, Part);
    return nullptr;
  };

  if (isa<NoInitExpr>(Source))
    return;
  if (isa<ImplicitValueInitExpr>(Source) && !Ty->isMemberPointerType()) {
    zeroFill(Place, Ty);
    return nullMemberPointers(Place.Object, Ty);
  }
  if (const auto *Full = dyn_cast<ExprWithCleanups>(&Source)) {
    fullExpression([&] { return InitializeFrom(Full->getSubExpr()); });
  } else if (const auto *Constant = dyn_cast<ConstantExpr>(&Source);
             Constant && Ty->isRecordType()) {
    const ir::Variable *Known = Constant->hasAPValueResult() && !isEmptyClass(Ty)
                                    ? Unit.residentValue("constant", Constant->getAPValueResult(),
                                                         Ty.withConst(), here(), Chain)
                                    : nullptr;
    if (Known)
      store(Place, Ty, B.load(Known));
    else if (!isEmptyClass(Ty))
      initialize(Place, Constant->getSubExpr());
  } else if (Ty->isArrayType()) {
    initializeElements({B.index(Place.Object, B.integer(B.int32(), 0)), false, Place.Zeroed},
                       B.integer(B.int64(), Place.Object->Ty->Count), Source);
  } else if (!isBuiltInPlace(Source)) {
    store(Place, Ty, value(&Source));
  } else if (const auto *Block = dyn_cast<StmtExpr>(&Source)) {
    statementExpression(*Block, InitializeFrom);
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source)) {
    choose(*Choice, nullptr, InitializeFrom);
  } else {
    initializeRecord(Place, Source);
  }
}

void BodyLowering::initializeRecord(Destination Place, const Expr &Source) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  if (isList(Source)) {
    initializeFromList(Place, Source);
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Source)) {
    construct(Place, *Construction, Source.getType());
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&Source)) {
    Arguments Forwarded = {B.addressOf(Place.Object)};
    llvm::append_range(Forwarded, OwnArguments);
    evaluate(callFunction(*Inherited->getConstructor(), Forwarded));
  } else if (const auto *Call = dyn_cast<CallExpr>(&Source)) {
    evaluate(call(*Call, Place.Object));
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Source)) {
    for (auto [Member, Captured] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Member->hasCapturedVLAType())
        evaluate(B.assign(field(Place.Object, *Member), extent(*Member->getCapturedVLAType())));
      else if (Member->getType()->isReferenceType() && isOnlyReadBy(*Lambda, *Captured))
        evaluate(B.assign(field(Place.Object, *Member), viewOf(B, lvalue(Captured))));
      else
        initializeField(Place, *Member, Captured);
  } else if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&Source)) {
    initializeInitializerList(Place, *List);
  } else if (const auto *Update = dyn_cast<DesignatedInitUpdateExpr>(&Source)) {
    initialize(Place, Update->getBase());
    initialize({Place.Object, Place.Overlaps}, Update->getUpdater());
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Source)) {
    initialize(Place, Literal->getInitializer());
  } else if (Binary && Binary->getOpcode() == BO_Cmp) {
    threeWayComparison(Place.Object, *Binary);
  } else if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    initialize(Place, Binary->getRHS());
  } else {
    refuse(Source, Twine("device code cannot make an object from this kind of expression (") +
                       Source.getStmtClassName() + ")");
  }
}

void BodyLowering::initializeField(Destination Whole, const FieldDecl &Member, const Expr *Source) {
  const ir::Expr *Object = field(Whole.Object, Member);
  if (Member.getType()->isReferenceType())
    evaluate(B.assign(Object, bindReference(Source, Member.getType())));
  else
    initialize({Object, Member.isPotentiallyOverlapping(), Whole.Zeroed}, Source);
}

void BodyLowering::initializeFromList(Destination Place, const Expr &Source) {
  const RecordDecl *Record = Source.getType()->getAsRecordDecl();
  ArrayRef<Expr *> Parts = partsOf(Source);
  // A designator that updates an earlier value must leave the rest of it alone.
  if ((Parts.empty() || hasGaps(&Source)) && llvm::none_of(Parts, llvm::IsaPred<NoInitExpr>)) {
    zeroFill(Place, Source.getType());
    Place.Zeroed = true;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      initialize({objectAt(Place.Object, baseOffset(*Class, Base), Types.stored(Base.getType())),
                  true, Place.Zeroed},
                 Parts.consume_front());
  for (const FieldDecl *Member : Record->fields()) {
    if (Parts.empty())
      break;
    if (Member->isUnnamedBitField() || (Record->isUnion() && Member != unionFieldOf(Source)))
      continue;
    // In a member's default initialiser, `this` is the object that is being built.
    const Expr *Part = Parts.consume_front();
    SaveAndRestore Self(This, isa<CXXDefaultInitExpr>(Part) ? B.addressOf(Place.Object) : This);
    initializeField(Place, *Member, Part);
  }
}

/// First is the first of Count elements.
void BodyLowering::initializeElements(Destination First, const ir::Expr *Count,
                                      const Expr &Source) {
  const ir::Expr *Start = B.addressOf(First.Object);
  auto At = [&](const ir::Expr *Position) {
    return Destination{element(Start, Position), false, First.Zeroed};
  };
  auto Number = [&](int64_t Value) { return B.integer(B.int32(), Value); };
  auto ZeroFrom = [&](int64_t Position) {
    repeat(Number(Position), Count, [&](const ir::Expr *K) {
      if (!First.Zeroed)
        copyObject(At(K).Object, nullptr);
      nullMemberPointers(At(K).Object, Source.getType());
    });
  };
  bool IsWholeArray =
      First.Object->Kind == ir::ExprKind::Index && First.Object->operand().Ty->isArray();
  if (IsWholeArray && (hasGaps(&Source) || isa<StringLiteral>(Source)) && !First.Zeroed)
    First.Zeroed = zeroDeclaration(&First.Object->operand());

  if (const auto *Text = dyn_cast<StringLiteral>(&Source)) {
    int64_t Length =
        std::min<int64_t>(Text->getLength(), ir::constantValue(*Count).value_or(INT64_MAX));
    for (int64_t K = 0; K < Length; ++K)
      evaluate(B.assign(At(Number(K)).Object, B.integer(First.Object->Ty, Text->getCodeUnit(K))));
    ZeroFrom(Length);
  } else if (isList(Source)) {
    ArrayRef<Expr *> Parts = partsOf(Source);
    for (auto [K, Part] : llvm::enumerate(Parts))
      initialize(At(Number(K)), Part);
    const Expr *Filler = fillerOf(Source);
    if (!Filler || isa<ImplicitValueInitExpr>(Filler))
      ZeroFrom(Parts.size());
    else
      repeat(Number(Parts.size()), Count, [&](const ir::Expr *K) { initialize(At(K), Filler); });
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Source)) {
    QualType Element = Context.getBaseElementType(Source.getType());
    forEachInnermost(First.Object, Count, [&](const ir::Expr *Object) {
      construct({Object, false, First.Zeroed}, *Construction, Element);
    });
  } else if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(&Source)) {
    bindOpaque(*Copy->getCommonExpr());
    repeat(Number(0), Count, [&](const ir::Expr *K) {
      SaveAndRestore Position(ArrayPosition, K);
      initialize(At(K), Copy->getSubExpr());
    });
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Source)) {
    initializeElements(First, Count, unwrap(Literal->getInitializer()));
  } else if (const auto *Update = dyn_cast<DesignatedInitUpdateExpr>(&Source)) {
    initializeElements(First, Count, unwrap(Update->getBase()));
    initializeElements({First.Object}, Count, *Update->getUpdater());
  } else if (isa<ImplicitValueInitExpr>(Source)) {
    ZeroFrom(0);
  } else {
    refuse(Source, "device code cannot initialise an array in this way");
  }
}

void BodyLowering::initializeInitializerList(Destination Place,
                                             const CXXStdInitializerListExpr &Source) {
  const ir::Expr *Array = lvalue(Source.getSubExpr());
  const ir::Expr *Length = B.integer(B.int64(), Array->Ty->Count);
  const ir::Expr *Second = B.member(Place.Object, 1);
  evaluate(B.assign(B.member(Place.Object, 0), B.decay(Array)));
  evaluate(
      B.assign(Second, Second->Ty->isPointer() ? B.addressOf(B.index(Array, Length)) : Length));
}

void BodyLowering::store(Destination Place, QualType Ty, const ir::Expr *Value) {
  if (isEmptyClass(Ty))
    return evaluate(Value);
  if (Place.Zeroed && (Value->Kind == ir::ExprKind::Zero || ir::constantValue(*Value) == 0))
    return;
  if (!Place.Overlaps || !Types.hasReusableTail(Ty))
    return evaluate(B.assign(Place.Object, Value));
  if (Value->Kind != ir::ExprKind::Load)
    Value = snapshot(Value);
  copyWithoutTail(Place.Object,
                  Value->Kind == ir::ExprKind::Zero ? nullptr : stable(&Value->operand()), Ty);
}

bool BodyLowering::zeroDeclaration(const ir::Expr *Object) {
  ir::Stmt *Last = Current->Children.empty() ? nullptr : Current->Children.back();
  if (!Last || !Object->Var || Last->Var != Object->Var || Last->Value)
    return false;
  Last->Value = B.zero(Object->Ty);
  return true;
}

void BodyLowering::zeroFill(Destination Place, QualType Ty) {
  if (Place.Zeroed || isEmptyClass(Ty) || zeroDeclaration(Place.Object))
    return;
  if (Place.Overlaps && Types.hasReusableTail(Ty))
    copyWithoutTail(Place.Object, nullptr, Ty);
  else
    copyObject(Place.Object, nullptr);
}

void BodyLowering::nullMemberPointers(const ir::Expr *Object, QualType Ty) {
  if (!holdsMemberPointer(Ty))
    return;
  Ty = Context.getBaseElementType(Ty);
  if (Object->Ty->isArray())
    return repeat(B.integer(B.int32(), 0), B.integer(B.int64(), Object->Ty->Count),
                  [&](const ir::Expr *K) { nullMemberPointers(B.index(Object, K), Ty); });
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class)
    return evaluate(B.assign(Object, B.integer(B.int64(), -1)));
  for (const CXXBaseSpecifier &Base : Class->bases())
    nullMemberPointers(objectAt(Object, baseOffset(*Class, Base), Types.stored(Base.getType())),
                       Base.getType());
  for (const FieldDecl *Member : Class->fields())
    if (!Class->isUnion() || Member->getFieldIndex() == 0)
      nullMemberPointers(field(Object, *Member), Member->getType());
}

void BodyLowering::copyObject(const ir::Expr *To, const ir::Expr *From) {
  if (!To->Ty->isArray())
    return evaluate(B.assign(To, From ? B.load(From) : B.zero(To->Ty)));
  repeat(B.integer(B.int32(), 0), B.integer(B.int64(), To->Ty->Count),
         [&](const ir::Expr *K) { copyObject(B.index(To, K), From ? B.index(From, K) : nullptr); });
}

void BodyLowering::copyBytes(const ir::Expr *To, const ir::Expr *From, uint64_t Bytes) {
  const ir::Type *Untyped = B.M.pointerType(B.M.voidType());
  const ir::Expr *Source =
      From ? B.cast(Untyped, readOnlyIfConst(B.addressOf(From), Context.CharTy.withConst()))
           : B.integer(B.int32(), 0);
  evaluate(B.intrinsic(From ? ir::Intrinsic::Memcpy : ir::Intrinsic::Memset, Untyped,
                       {B.cast(Untyped, B.addressOf(To)), Source, B.integer(B.uint64(), Bytes)}));
}

void BodyLowering::copyWithoutTail(const ir::Expr *To, const ir::Expr *From, QualType Ty) {
  if (Ty->isUnionType())
    return copyBytes(To, From, Context.getTypeInfoDataSizeInChars(Ty).Width.getQuantity());
  for (unsigned Number = 0; Number < To->Ty->Fields.size(); ++Number)
    copyObject(B.member(To, Number), From ? B.member(From, Number) : nullptr);
}

} // namespace gangway::lowering
