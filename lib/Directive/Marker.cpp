// Reads markers back. The pragma handler writes them as
//
//   if (0 && ((void)(e1), (void)(e2), 0)) {} else STATEMENT
//   if (0 && sizeof((void)(e1), 0)) {} else STATEMENT       loop, cache and atomic
//   _Static_assert(sizeof((void)(e1), 0));                  declare
#include "Directive/Marker.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace gangway {
namespace {

/// False if an error has taken part of the list away.
bool readExpressions(const Expr *List, Marker &Found) {
  if (!List || List->containsErrors())
    return false;
  List = List->IgnoreParenImpCasts();
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(List))
    List = Size->getArgumentExpr()->IgnoreParenImpCasts();
  // The commas nest to the left, and the last operand is the 0.
  llvm::SmallVector<const Expr *, 8> Operands;
  while (const auto *Comma = dyn_cast<BinaryOperator>(List)) {
    Operands.push_back(Comma->getRHS());
    List = Comma->getLHS()->IgnoreImplicit();
  }
  Operands.push_back(List);
  for (const Expr *Operand : llvm::reverse(llvm::drop_begin(Operands))) {
    const auto *Cast = dyn_cast<CStyleCastExpr>(Operand->IgnoreImplicit());
    const auto *Parens = Cast ? dyn_cast<ParenExpr>(Cast->getSubExpr()->IgnoreImplicit()) : nullptr;
    if (!Parens)
      return false;
    Found.Expressions.push_back(Parens->getSubExpr());
  }
  return true;
}

} // namespace

std::optional<Marker> DirectiveTable::findMarker(const Stmt &Statement) const {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Statement)) {
    const auto *Assertion = dyn_cast<StaticAssertDecl>(*Declaration->decl_begin());
    std::optional<Marker> Found = Assertion ? findMarker(*Assertion) : std::nullopt;
    if (Found)
      Found->Statement = &Statement;
    return Found;
  }
  const auto *If = dyn_cast<IfStmt>(&Statement);
  const Directive *Source = If ? ByMarker.lookup(If->getIfLoc()) : nullptr;
  if (!Source || !If->getCond() || !If->getElse())
    return std::nullopt;
  Marker Found{Source, If, takesStatement(Source->Kind) ? If->getElse() : nullptr};
  const auto *Guard = dyn_cast<BinaryOperator>(If->getCond()->IgnoreImplicit());
  if (!Guard || !readExpressions(Guard->getRHS(), Found))
    return std::nullopt;
  return Found;
}

std::optional<Marker> DirectiveTable::findMarker(const StaticAssertDecl &Assertion) const {
  Marker Found{ByMarker.lookup(Assertion.getLocation())};
  if (!Found.Source || !readExpressions(Assertion.getAssertExpr(), Found))
    return std::nullopt;
  return Found;
}

const RoutineInfo *DirectiveTable::findRoutine(const FunctionDecl &Function) const {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  const FunctionTemplateDecl *Primary = Function.getPrimaryTemplate();
  const FunctionDecl *Templated = Primary ? Primary->getTemplatedDecl() : nullptr;
  for (const FunctionDecl *Each : {&Function, Pattern, Templated}) {
    if (!Each)
      continue;
    if (auto Found = RoutineInfos.find(Each->getCanonicalDecl()); Found != RoutineInfos.end())
      return &Found->second;
  }
  return nullptr;
}

const DeclareInfo *DirectiveTable::findDeclared(const VarDecl &Var) const {
  for (const DeclareInfo &Each : Declared)
    if (Each.Var->getCanonicalDecl() == Var.getCanonicalDecl())
      return &Each;
  return nullptr;
}

} // namespace gangway
