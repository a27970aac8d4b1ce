#include "Frontend/Clauses/LoneSubscripts.h"

#include "Directive/Report.h"
#include "Frontend/Clauses/DataItems.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace gangway {

using namespace clang;

namespace {

bool isSame(const Expr &Left, const Expr &Right, const ASTContext &Context) {
  llvm::FoldingSetNodeID First, Second;
  Left.IgnoreParenImpCasts()->Profile(First, Context, /*Canonical=*/true);
  Right.IgnoreParenImpCasts()->Profile(Second, Context, /*Canonical=*/true);
  return First == Second;
}

bool contains(const Stmt *Code, llvm::function_ref<bool(const Stmt &)> Test) {
  return Code && (Test(*Code) || llvm::any_of(Code->children(), [&](const Stmt *Child) {
                    return contains(Child, Test);
                  }));
}

bool isLength(const ArraySubscriptExpr &Item, const ASTContext &Context) {
  const ConstantArrayType *Array =
      Context.getAsConstantArrayType(Item.getBase()->IgnoreParenImpCasts()->getType());
  std::optional<llvm::APSInt> Position = Item.getIdx()->getIntegerConstantExpr(Context);
  return Array && Position && Position->tryExtValue() == Array->getSExtSize();
}

bool isLoopBound(const ArraySubscriptExpr &Item, const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  return contains(Function.getBody(), [&](const Stmt &Code) {
    const auto *Loop = dyn_cast<ForStmt>(&Code);
    const auto *Test = Loop ? dyn_cast_or_null<BinaryOperator>(Loop->getCond()) : nullptr;
    return Test && Test->getOpcode() == BO_LT && isSame(*Test->getRHS(), *Item.getIdx(), Context) &&
           contains(Loop->getBody(), [&](const Stmt &Inner) {
             const auto *Element = dyn_cast<ArraySubscriptExpr>(&Inner);
             return Element && isSame(*Element->getBase(), *Item.getBase(), Context) &&
                    isSame(*Element->getIdx(), *Test->getLHS(), Context);
           });
  });
}

} // namespace

void warnOfLoneSubscripts(const Marker &Found, const FunctionDecl &Function) {
  ASTContext &Context = Function.getASTContext();
  for (const Clause &Each : Found.Source->Clauses) {
    if (!actionOf(Each.Kind))
      continue;
    for (const ClauseItem &Item : Each.Items) {
      const auto *Element = dyn_cast<ArraySubscriptExpr>(Found[Item.Base].IgnoreParenImpCasts());
      if (!Item.Subscripts.empty() || !Element ||
          !(isLength(*Element, Context) || isLoopBound(*Element, Function)))
        continue;
      SourceLocation Subscript =
          Context.getSourceManager().getExpansionLoc(Element->getIdx()->getBeginLoc());
      Reporter(Context.getDiagnostics())
          .warning(Item.Base.Loc,
                   "'" + Item.Text +
                       "' is one element; write a section, or compile with -gpu=implicitsections",
                   FixItHint::CreateInsertion(Subscript, "0:"));
    }
  }
}

} // namespace gangway
