#include "Rewrite/Text/Mentions.h"
#include "Frontend/Occurrences.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace gangway {

SourceLocation locationOf(const Location &Where) {
  return SourceLocation::getFromRawEncoding(Where.Handle);
}

void forEachNode(const Stmt &Root, const DirectiveTable &Directives,
                 llvm::function_ref<bool(const Stmt &)> Visit) {
  if (!Visit(Root))
    return;
  if (const std::optional<Marker> Found = Directives.findMarker(Root)) {
    if (Found->Body)
      forEachNode(*Found->Body, Directives, Visit);
    return;
  }
  for (const Stmt *Part : partsOf(Root))
    forEachNode(*Part, Directives, Visit);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Root))
    forEachNode(*Lambda->getBody(), Directives, Visit);
}

bool isPlainName(const Expr &Use) {
  if (const auto *Member = dyn_cast<MemberExpr>(&Use))
    return Member->isImplicitAccess() && !Member->hasQualifier();
  const auto *Name = dyn_cast<DeclRefExpr>(&Use);
  return Name && !Name->hasQualifier() && !Name->hasExplicitTemplateArgs();
}

/// The record that holds Member, or a pointer to it if the second is set, in its plainest spelling.
static std::pair<const Expr *, bool> recordOf(const MemberExpr &Member) {
  const Expr *Base = Member.getBase()->IgnoreParenImpCasts();
  for (bool IsPointer = Member.isArrow();; IsPointer = !IsPointer) {
    const auto *Unary = dyn_cast<UnaryOperator>(Base);
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Base);
    const auto *Position =
        Element ? dyn_cast<IntegerLiteral>(Element->getIdx()->IgnoreParenImpCasts()) : nullptr;
    if (Unary && Unary->getOpcode() == (IsPointer ? UO_AddrOf : UO_Deref))
      Base = Unary->getSubExpr()->IgnoreParenImpCasts();
    else if (!IsPointer && Position && Position->getValue().isZero())
      Base = Element->getBase()->IgnoreParenImpCasts();
    else
      return {Base, IsPointer};
  }
}

bool namesSameObject(const Expr &Left, const Expr &Right, const ASTContext &Context) {
  if (Left.getStmtClass() != Right.getStmtClass())
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Left))
    return declaresSameEntity(Name->getDecl(), cast<DeclRefExpr>(Right).getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&Left)) {
    const auto &Other = cast<MemberExpr>(Right);
    const auto [Own, IsPointer] = recordOf(*Member);
    const auto [Others, IsOtherPointer] = recordOf(Other);
    return Member->getMemberDecl() == Other.getMemberDecl() && IsPointer == IsOtherPointer &&
           namesSameObject(*Own, *Others, Context);
  }
  llvm::FoldingSetNodeID LeftShape;
  llvm::FoldingSetNodeID RightShape;
  Left.Profile(LeftShape, Context, /*Canonical=*/true);
  Right.Profile(RightShape, Context, /*Canonical=*/true);
  return isa<CXXThisExpr>(Left) || LeftShape == RightShape;
}

static bool mayNameLocals(const Stmt &Node) {
  const auto *Lambda = dyn_cast<LambdaExpr>(&Node);
  return !Lambda || Lambda->getCaptureDefault() != LCD_None;
}

std::vector<const Expr *> usesOf(const Expr &Object, const Stmt &Scope,
                                 const DirectiveTable &Directives, const ASTContext &Context) {
  std::vector<const Expr *> Uses;
  forEachNode(Scope, Directives, [&](const Stmt &Node) {
    const auto *Use = dyn_cast<Expr>(&Node);
    if (Use && namesSameObject(*Use, Object, Context)) {
      Uses.push_back(Use);
      return false;
    }
    return mayNameLocals(Node);
  });
  return Uses;
}

NameIndex::NameIndex(const Stmt &Scope, const DirectiveTable &Directives) {
  forEachNode(Scope, Directives, [&](const Stmt &Node) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
      for (const Decl *Each : Name->getDecl()->redecls())
        First.try_emplace(Each->getLocation(), Name);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Node))
      for (const Decl *Each : Declarations->decls())
        if (const auto *Var = dyn_cast<VarDecl>(Each); Var && Var->isLocalExternDecl())
          Redeclared.insert(Var->getCanonicalDecl());
    return true;
  });
  // An implicit capture has no text of its own: it stands at the `&` or `=` of its lambda.
  llvm::DenseSet<SourceLocation> CaptureDefaults;
  forEachNode(Scope, Directives, [&](const Stmt &Node) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
      CaptureDefaults.insert(Lambda->getCaptureDefaultLoc());
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node);
        Name && !CaptureDefaults.contains(Name->getLocation()))
      Uses[Name->getDecl()->getCanonicalDecl()].push_back(Name);
    return mayNameLocals(Node);
  });
}

bool NameIndex::hasNamesake(const DeclRefExpr &Name) const {
  return llvm::any_of(llvm::make_first_range(Uses), [&](const Decl *Other) {
    return Other != Name.getDecl()->getCanonicalDecl() &&
           cast<NamedDecl>(Other)->getDeclName() == Name.getDecl()->getDeclName();
  });
}

std::vector<const Expr *> NameIndex::usesOf(const DeclRefExpr &Name) const {
  return Uses.lookup(Name.getDecl()->getCanonicalDecl());
}

} // namespace gangway
