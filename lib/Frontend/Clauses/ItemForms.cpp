#include "Frontend/Clauses/ItemForms.h"

#include "Directive/Grammar.h"
#include "Frontend/Lower/Containers.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace gangway {
namespace {

using lowering::asContainer;
using RootPart = ir::DataItem::RootPart;

/// The expression that Node selects a part of, or reaches through.
const Expr *containerOf(const Expr &Node) {
  if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    return isa<VarDecl>(Member->getMemberDecl()) ? nullptr : Member->getBase();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node))
    return Element->getBase();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->getOpcode() == UO_Deref ? Unary->getSubExpr() : nullptr;
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&Node))
    return Call->getImplicitObjectArgument();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node))
    return Call->getArg(0);
  return nullptr;
}

} // namespace

bool takesPointee(ClauseKind Kind) {
  using enum ClauseKind;
  return ClauseSet{Present, NoCreate, Deviceptr, Attach, Detach, UseDevice, Delete}.contains(Kind);
}

const ValueDecl *namedVariable(const Expr &Node) {
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    Named = Member->getMemberDecl();
  return isa_and_nonnull<VarDecl, BindingDecl>(Named) ? cast<ValueDecl>(Named->getCanonicalDecl())
                                                      : nullptr;
}

QualType declaredType(const Expr &Node) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Node);
  const auto *Parameter = Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  return Parameter && Parameter->getOriginalType()->isArrayType() ? Parameter->getOriginalType()
                                                                  : Node.getType();
}

bool isLoneElement(const Expr &Base, const ClauseItem &Item) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(&Base);
  return Element && Item.Subscripts.empty() && !Base.getType()->isPointerType() &&
         isa<DeclRefExpr>(Element->getLHS()->IgnoreImpCasts()) && Item.Base.Text.back() == ']';
}

bool isWholeParameter(const Expr &Base, const Clause &Owner, const ClauseItem &Item) {
  const QualType Declared = declaredType(Base);
  return Item.Subscripts.empty() && !takesPointee(Owner.Kind) && Base.getType()->isPointerType() &&
         Declared->isArrayType() && !Declared->isIncompleteArrayType();
}

ItemRoot findRoot(const Marker &Found, const Clause &Owner, const ClauseItem &Item) {
  const Expr *Base = Found[Item.Base].IgnoreParenImpCasts();
  const Expr *Start = Base;
  unsigned Steps = 0;
  for (; const Expr *Container = containerOf(*Start); ++Steps)
    Start = Container->IgnoreParenImpCasts();

  ItemRoot Root{namedVariable(*Start), isa<CXXThisExpr>(Start)};
  const bool IsPointer = Start->getType()->isPointerType() && !Root.IsThis;
  const bool IsTarget = Steps == 1 && Item.Subscripts.empty() &&
                        (isa<UnaryOperator>(Base) || isLoneElement(*Base, Item));
  if ((Steps > 0 || asContainer(Base->getType())) && !IsTarget)
    Root.Part = RootPart::Inside;
  else if (IsPointer && (IsTarget || !Item.Subscripts.empty() || takesPointee(Owner.Kind) ||
                         isWholeParameter(*Base, Owner, Item)))
    Root.Part = RootPart::Pointee;
  return Root;
}

} // namespace gangway
