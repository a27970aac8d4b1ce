#include "Rewrite/Text/Mentions.h"
#include "Frontend/Occurrences.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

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

bool namesSameObject(const Expr &Left, const Expr &Right, const ASTContext &Context) {
  if (Left.getStmtClass() != Right.getStmtClass())
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Left))
    return declaresSameEntity(Name->getDecl(), cast<DeclRefExpr>(Right).getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&Left)) {
    const auto &Other = cast<MemberExpr>(Right);
    return Member->getMemberDecl() == Other.getMemberDecl() &&
           namesSameObject(*Member->getBase()->IgnoreParenImpCasts(),
                           *Other.getBase()->IgnoreParenImpCasts(), Context);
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
    return true;
  });
  forEachNode(Scope, Directives, [&](const Stmt &Node) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
      Uses[Name->getDecl()->getCanonicalDecl()].push_back(Name);
    return mayNameLocals(Node);
  });
}

std::vector<const Expr *> NameIndex::usesOf(const DeclRefExpr &Name) const {
  return Uses.lookup(Name.getDecl()->getCanonicalDecl());
}

} // namespace gangway
