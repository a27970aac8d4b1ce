#include "Frontend/Host/Steadiness.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace gangway {
namespace {

/// Whether Code uses Var for more than its value.
bool mayChange(const Stmt &Code, const ValueDecl &Var) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Code);
      Cast && Cast->getCastKind() == CK_LValueToRValue &&
      isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens()))
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Code))
    return Name->getDecl() == &Var;
  return llvm::any_of(Code.children(),
                      [&](const Stmt *Child) { return Child && mayChange(*Child, Var); });
}

/// Unlike mayChange, this passes over a clause that only names Var.
bool assignsOrTakesAddress(const Stmt &Code, const ValueDecl &Var) {
  const Expr *Target = nullptr;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Code); Binary && Binary->isAssignmentOp())
    Target = Binary->getLHS();
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Code);
      Unary && (Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf))
    Target = Unary->getSubExpr();
  const auto *Name = Target ? dyn_cast<DeclRefExpr>(Target->IgnoreParens()) : nullptr;
  return (Name && Name->getDecl() == &Var) || llvm::any_of(Code.children(), [&](const Stmt *Child) {
           return Child && assignsOrTakesAddress(*Child, Var);
         });
}

} // namespace

bool isSteady(const Stmt &Value, const FunctionDecl &Function) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Value)) {
    const auto *Var = dyn_cast<VarDecl>(Name->getDecl());
    return !Var || (Var->hasLocalStorage() && Var->getDeclContext() == &Function &&
                    Var->getType()->isIntegerType() && !Var->getType().isVolatileQualified() &&
                    !mayChange(*Function.getBody(), *Var));
  }
  return isa<IntegerLiteral, ParenExpr, CastExpr, BinaryOperator>(Value) &&
         llvm::all_of(Value.children(),
                      [&](const Stmt *Part) { return isSteady(*Part, Function); });
}

const VarDecl *findChangedParameter(const Stmt &Value) {
  const auto *Name = dyn_cast<DeclRefExpr>(&Value);
  if (const auto *Var = Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr) {
    const auto *Owner = dyn_cast<FunctionDecl>(Var->getDeclContext());
    return Owner && Owner->getBody() && !Var->getType().isConstQualified() &&
                   assignsOrTakesAddress(*Owner->getBody(), *Var)
               ? Var
               : nullptr;
  }
  for (const Stmt *Part : Value.children())
    if (const VarDecl *Changed = Part ? findChangedParameter(*Part) : nullptr)
      return Changed;
  return nullptr;
}

} // namespace gangway
