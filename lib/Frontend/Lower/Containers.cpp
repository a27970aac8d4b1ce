#include "Frontend/Lower/Containers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace gangway::lowering {
namespace {

using Kind = ir::Container::Kind;

struct Scalar {
  QualType Ty;
  uint64_t Offset;
};

const CXXRecordDecl *definedClass(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  Class = Class ? Class->getDefinition() : nullptr;
  return Class && !Class->isInvalidDecl() && !Class->isDependentType() ? Class : nullptr;
}

bool isStandard(const CXXRecordDecl &Class, StringRef Name) {
  return Class.isInStdNamespace() && Class.getIdentifier() && Class.getName() == Name &&
         isa<ClassTemplateSpecializationDecl>(Class);
}

uint64_t offsetOf(const CXXRecordDecl &Class, const CXXBaseSpecifier &Base) {
  return Class.getASTContext()
      .getASTRecordLayout(&Class)
      .getBaseClassOffset(Base.getType()->getAsCXXRecordDecl())
      .getQuantity();
}

void listScalars(QualType Ty, uint64_t Offset, std::vector<Scalar> &Found) {
  const CXXRecordDecl *Class = definedClass(Ty);
  if (!Class)
    return Found.push_back({Ty, Offset});
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (!Base.isVirtual())
      listScalars(Base.getType(), Offset + offsetOf(*Class, Base), Found);
  for (const FieldDecl *Member : Class->fields())
    listScalars(Member->getType(), Offset + (Class->getASTContext().getFieldOffset(Member) / 8),
                Found);
}

/// Pattern has `p` for each word that is a pointer, and `n` for each that holds a number. What
/// comes before those words is the allocator's.
std::optional<StandardContainer> match(ArrayRef<Scalar> Scalars, StringRef Pattern, Kind Form) {
  if (Scalars.size() < Pattern.size())
    return std::nullopt;
  Scalars = Scalars.take_back(Pattern.size());
  for (const auto [Position, Letter, Each] : llvm::enumerate(Pattern, Scalars))
    if (Each.Offset != Scalars.front().Offset + (8 * Position) ||
        !(Letter == 'p' ? Each.Ty->isPointerType() : Each.Ty->isIntegerType()))
      return std::nullopt;
  const QualType Element = Scalars[Pattern.find('p')].Ty->getPointeeType();
  if (Element->isIncompleteType())
    return std::nullopt;
  return StandardContainer{Form, Element, Scalars.front().Offset};
}

std::optional<StandardContainer> describe(QualType Ty, const CXXRecordDecl &Class) {
  std::vector<Scalar> Scalars;
  listScalars(Ty, 0, Scalars);
  const TemplateArgumentList &Arguments =
      cast<ClassTemplateSpecializationDecl>(Class).getTemplateArgs();
  if (Class.getName() == "valarray")
    return match(Scalars, "np", Kind::Valarray);
  if (Class.getName() == "vector")
    return Arguments[0].getAsType()->isBooleanType() ? match(Scalars, "pnpnp", Kind::Bits)
                                                     : match(Scalars, "ppp", Kind::Vector);
  if (Scalars.size() != 1)
    return match(Scalars, "pn", Kind::Span);
  std::optional<StandardContainer> Fixed = match(Scalars, "p", Kind::FixedSpan);
  if (Fixed)
    Fixed->Count = Arguments[1].getAsIntegral().getZExtValue();
  return Fixed;
}

} // namespace

std::optional<StandardContainer> findContainer(QualType Ty) {
  const CXXRecordDecl *Class = definedClass(Ty);
  if (!Class)
    return std::nullopt;
  if (isStandard(*Class, "vector") || isStandard(*Class, "valarray") || isStandard(*Class, "span"))
    return describe(Ty, *Class);
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (std::optional<StandardContainer> Found =
            Base.isVirtual() ? std::nullopt : findContainer(Base.getType())) {
      Found->Offset += offsetOf(*Class, Base);
      return Found;
    }
  return std::nullopt;
}

std::optional<StandardContainer> asContainer(QualType Ty) {
  const CXXRecordDecl *Class = definedClass(Ty);
  if (!Class || Class->isInStdNamespace())
    return findContainer(Ty);
  if (Class->getNumBases() != 1 || !Class->field_empty() || Class->isDynamicClass())
    return std::nullopt;
  return asContainer(Class->bases_begin()->getType());
}

QualType withoutArrayClass(QualType Ty) {
  const CXXRecordDecl *Class = definedClass(Ty);
  if (!Class || !isStandard(*Class, "array") || Class->field_empty() ||
      !Class->field_begin()->getType()->isArrayType())
    return Ty;
  return Class->field_begin()->getType();
}

} // namespace gangway::lowering
