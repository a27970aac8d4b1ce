// A record is laid flat. `struct B { int x; }; struct D : B { int y; };` gives D the fields x and
// y, at the offsets that the host compiler chose.
#include "Frontend/Lower/Types.h"
#include "Frontend/Lower/Containers.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace gangway::lowering {
namespace {

std::string recordName(const RecordDecl &Record) {
  if (Record.isLambda())
    return "closure";
  if (Record.getIdentifier())
    return Record.getName().str();
  if (const TypedefNameDecl *Alias = Record.getTypedefNameForAnonDecl())
    return Alias->getName().str();
  return "unnamed";
}

const LambdaCapture &captureFor(const FieldDecl &Member) {
  return *(cast<CXXRecordDecl>(Member.getParent())->captures_begin() + Member.getFieldIndex());
}

std::string fieldName(const FieldDecl &Member) {
  if (Member.getIdentifier())
    return Member.getName().str();
  if (!Member.getParent()->isLambda())
    return "unnamed";
  const LambdaCapture &Capture = captureFor(Member);
  return Capture.capturesVariable() ? Capture.getCapturedVar()->getNameAsString() : "self";
}

ir::Field::Reference referenceIn(const FieldDecl &Member) {
  using enum ir::Field::Reference;
  const QualType Ty = Member.getType();
  if (!Ty->isReferenceType() && !(Ty->isPointerType() && Member.getParent()->isLambda() &&
                                  !captureFor(Member).capturesVariable()))
    return No;
  return isImmutable(Ty->getPointeeType(), Member.getASTContext()) ? ToConst : ToMutable;
}

bool knowsItsDerived(const RecordDecl &Record) {
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
  return Class &&
         llvm::any_of(Class->getTemplateArgs().asArray(), [&](const TemplateArgument &Each) {
           const CXXRecordDecl *Other = Each.getKind() == TemplateArgument::Type
                                            ? Each.getAsType()->getAsCXXRecordDecl()
                                            : nullptr;
           return Other && Other->hasDefinition() && Other->isDerivedFrom(Class);
         });
}

/// Whether Ty, or what it points to or is an array of, has the attribute `may_alias`.
bool leadsToMayAlias(QualType Ty) {
  for (const auto *Alias = Ty->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->hasAttr<MayAliasAttr>())
      return true;
  if (const TagDecl *Tag = Ty->getAsTagDecl())
    return Tag->hasAttr<MayAliasAttr>();
  if (const ArrayType *Array = Ty->getAsArrayTypeUnsafe())
    return leadsToMayAlias(Array->getElementType());
  return (Ty->isPointerType() || Ty->isReferenceType()) && leadsToMayAlias(Ty->getPointeeType());
}

bool anyPart(QualType Ty, bool (*Matches)(const Type &)) {
  const Type &Element = *Ty->getBaseElementTypeUnsafe();
  const CXXRecordDecl *Class = Element.getAsCXXRecordDecl();
  if (Matches(Element))
    return true;
  if (!Class || !Class->hasDefinition())
    return false;
  return llvm::any_of(
             Class->bases(),
             [&](const CXXBaseSpecifier &Base) { return anyPart(Base.getType(), Matches); }) ||
         llvm::any_of(Class->fields(),
                      [&](const FieldDecl *Member) { return anyPart(Member->getType(), Matches); });
}

} // namespace

bool isIndirect(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         (!Class->canPassInRegisters() || Class->hasNonTrivialDestructor());
}

bool isEmptyClass(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isEmpty();
}

bool isVariableLength(QualType Ty) {
  const ArrayType *Array = Ty->getAsArrayTypeUnsafe();
  return Array && (isa<VariableArrayType>(Array) || isVariableLength(Array->getElementType()));
}

bool isLongDouble(QualType Ty) {
  if (const auto *Complex = Ty->getAs<ComplexType>())
    Ty = Complex->getElementType();
  return Ty->isSpecificBuiltinType(BuiltinType::LongDouble);
}

bool isHostOnly(QualType Ty) {
  if (const auto *Complex = Ty->getAs<ComplexType>())
    return isHostOnly(Complex->getElementType()) || Complex->getElementType()->isFloat16Type();
  return Ty->isVectorType() || Ty->isMatrixType() || Ty->isBitIntType() || Ty->isAtomicType() ||
         Ty->isFloat128Type() || Ty->isHalfType() || Ty->isBFloat16Type() ||
         Ty->isFixedPointType() || Ty->isSizelessType() || Ty->isMemberFunctionPointerType();
}

bool holdsMemberPointer(QualType Ty) {
  return anyPart(Ty, [](const Type &Part) { return Part.isMemberDataPointerType(); });
}

bool holdsVirtualTable(QualType Ty) {
  return anyPart(Ty, [](const Type &Part) {
    const CXXRecordDecl *Class = Part.getAsCXXRecordDecl();
    return Class && Class->hasDefinition() && Class->isDynamicClass();
  });
}

bool isImmutable(QualType Ty, const ASTContext &Context) {
  QualType Element = Context.getBaseElementType(Ty);
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  return Element.isConstQualified() && !Element.isVolatileQualified() &&
         !(Class && Class->hasDefinition() && Class->hasMutableFields());
}

bool namesOtherObject(const ValueDecl &Var) {
  return Var.getType()->isReferenceType() || Var.hasAttr<AliasAttr>();
}

const ir::Type *TypeLowering::stored(QualType Ty) {
  M.TypesMayAlias = M.TypesMayAlias || leadsToMayAlias(Ty);
  const Type *Canonical = Ty.getCanonicalType().getTypePtr();
  if (const ir::Type *Known = Types.lookup(Canonical))
    return Known;
  const ir::Type *Lowered = lower(*Canonical);
  Types[Canonical] = Lowered;
  return Lowered;
}

const ir::Type *TypeLowering::parameter(QualType Ty) {
  return isIndirect(Ty) ? M.pointerType(stored(Ty)) : value(Ty);
}

const ir::Type *TypeLowering::result(QualType Ty) {
  return isIndirect(Ty) ? M.voidType() : value(Ty);
}

const ir::Type *TypeLowering::lower(const Type &Ty) {
  if (const auto *Builtin = dyn_cast<BuiltinType>(&Ty))
    return builtin(*Builtin);
  if (Ty.isPointerType() || Ty.isReferenceType())
    return M.pointerType(stored(Ty.getPointeeType()));
  if (const auto *Array = dyn_cast<ArrayType>(&Ty)) {
    const ir::Type *Element = stored(Array->getElementType());
    if (isVariableLength(QualType(Array, 0)))
      return Element;
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return M.arrayType(Element, Sized ? Sized->getZExtSize() : 0);
  }
  if (const RecordDecl *Record = Ty.getAsRecordDecl())
    return record(*Record);
  if (const EnumDecl *Enum = Ty.getAsEnumDecl())
    return stored(Enum->getIntegerType().isNull() ? Context.IntTy : Enum->getIntegerType());
  if (const auto *Complex = dyn_cast<ComplexType>(&Ty); Complex && !isHostOnly(QualType(&Ty, 0)))
    return M.complexType(stored(Complex->getElementType()));
  if (const auto *Function = dyn_cast<FunctionType>(&Ty))
    return function(*Function);
  if (Ty.isMemberDataPointerType())
    return M.integerType(8, true);
  return opaque(Ty);
}

const ir::Type *TypeLowering::builtin(const BuiltinType &Ty) {
  switch (Ty.getKind()) {
  case BuiltinType::Void:
    return M.voidType();
  case BuiltinType::Bool:
    return M.boolType();
  case BuiltinType::Float16:
    return M.halfType();
  case BuiltinType::Float:
    return M.floatType(4);
  case BuiltinType::Double:
    return M.floatType(8);
  case BuiltinType::LongDouble:
    return Context.getTypeSize(Context.LongDoubleTy) == 64 ? M.floatType(8) : M.longDoubleType();
  case BuiltinType::NullPtr:
    return M.pointerType(M.voidType());
  default:
    if (Ty.isInteger())
      return M.integerType(Context.getTypeSizeInChars(&Ty).getQuantity(), Ty.isSignedInteger());
    return Ty.isPlaceholderType() ? M.voidType() : opaque(Ty);
  }
}

const ir::Type *TypeLowering::function(const FunctionType &Ty) {
  SmallVector<const ir::Type *> Parameters;
  if (isIndirect(Ty.getReturnType()))
    Parameters.push_back(parameter(Ty.getReturnType()));
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(&Ty))
    for (QualType Each : Prototype->param_types())
      Parameters.push_back(parameter(Each));
  return M.functionType(result(Ty.getReturnType()), Parameters);
}

const ir::Type *TypeLowering::opaque(const Type &Ty) {
  ir::Type *Record = M.createRecord("opaque");
  if (Ty.isIncompleteType() || Ty.isSizelessType() || Ty.isUndeducedType())
    return Record;
  Record->Size = Context.getTypeSizeInChars(&Ty).getQuantity();
  Record->Alignment = Context.getTypeAlignInChars(&Ty).getQuantity();
  Record->Fields.push_back({"bytes", M.arrayType(M.integerType(1, false), Record->Size)});
  return Record;
}

const ir::Type *TypeLowering::record(const RecordDecl &Record) {
  if (const ir::Type *Known = Records.lookup(Record.getCanonicalDecl()))
    return Known;
  ir::Type *Lowered = M.createRecord(recordName(Record));
  Records[Record.getCanonicalDecl()] = Lowered;
  const RecordDecl *Definition = Record.getDefinition();
  if (!Definition || Definition->isInvalidDecl())
    return Lowered;

  // The size comes first because a member may point to an array of this very record.
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Definition);
  Lowered->Size = Layout.getSize().getQuantity();
  Lowered->Alignment = Layout.getAlignment().getQuantity();
  Lowered->IsUnion = Definition->isUnion();
  Lowered->IsClosure = Definition->isLambda();
  Lowered->KnowsItsDerived = knowsItsDerived(*Definition);

  Members Found;
  collectMembers(*Definition, 0, Found);
  llvm::sort(Found, [](const auto &Left, const auto &Right) {
    return std::pair(Left.first.BitOffset, Left.second->getFieldIndex()) <
           std::pair(Right.first.BitOffset, Right.second->getFieldIndex());
  });
  for (auto &[Field, Member] : Found) {
    Fields[{Lowered, Member, Field.BitOffset}] = Lowered->Fields.size();
    Lowered->Fields.push_back(std::move(Field));
  }
  if (const auto Standard = findContainer(Context.getCanonicalTagType(Definition)))
    Lowered->Holds = {Standard->Form, stored(Standard->Element), Standard->Offset, Standard->Count};
  return Lowered;
}

void TypeLowering::collectMembers(const RecordDecl &Record, uint64_t BitOffset, Members &Found) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Specifier : Class->bases())
      if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
          !Specifier.isVirtual())
        collectMembers(*Base, BitOffset + Context.toBits(Layout.getBaseClassOffset(Base)), Found);

  for (const FieldDecl *Member : Record.fields()) {
    if (Member->isUnnamedBitField() || Member->isZeroSize(Context))
      continue;
    uint64_t Offset = BitOffset + Layout.getFieldOffset(Member->getFieldIndex());
    QualType Ty = Member->getType();
    if (Member->isPotentiallyOverlapping() && hasReusableTail(Ty) && !Ty->isUnionType() &&
        !Record.isUnion()) {
      collectMembers(*Ty->getAsRecordDecl(), Offset, Found);
      continue;
    }
    unsigned Width = Member->isBitField() ? Member->getBitWidthValue() : 0;
    const bool Owns =
        Ty->isPointerType() &&
        ((Member->getName() == "_M_start" && Record.getName() == "_Vector_impl_data") ||
         (Member->getName() == "_M_data" && Record.getName() == "valarray"));
    // A lambda's copy of a restrict pointer has its type, but is derived from it like any other.
    const bool Restrict = Ty.isRestrictQualified() && !Record.isLambda();
    Found.push_back(
        {{fieldName(*Member), stored(Ty), Offset, Width, Restrict, Owns, referenceIn(*Member)},
         Member});
  }
}

std::optional<unsigned> TypeLowering::findField(const ir::Type &Record, const FieldDecl &Member,
                                                uint64_t BitOffset) const {
  auto Found = Fields.find({&Record, &Member, BitOffset});
  return Found == Fields.end() ? std::nullopt : std::optional(Found->second);
}

bool TypeLowering::hasReusableTail(QualType Ty) const {
  return Ty->getAsCXXRecordDecl() &&
         Context.getTypeInfoDataSizeInChars(Ty).Width < Context.getTypeSizeInChars(Ty);
}

uint64_t statedAlignment(const ValueDecl &Var, const ir::Type &Lowered) {
  const ASTContext &Context = Var.getASTContext();
  const QualType Ty = Var.getType();
  const bool HasSize =
      !Ty->isIncompleteType() && !Ty->isVariablyModifiedType() && !Ty->isReferenceType();
  const uint64_t Bytes =
      std::max(Var.getMaxAlignment(), HasSize ? Context.getTypeAlign(Ty) : 0) / 8;
  return Bytes > Lowered.Alignment ? Bytes : 0;
}

} // namespace gangway::lowering
