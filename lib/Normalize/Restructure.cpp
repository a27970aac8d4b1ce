#include "Normalize/Restructure.h"
#include "IR/Walk.h"
#include "Normalize/Simplify.h"

namespace gangway::normalizing {
using namespace ir;
namespace {

bool mayReturn(const Stmt *Code) {
  return anyStmt(*Code, [](const Stmt &Node) { return Node.Kind == StmtKind::Return; });
}

bool alwaysReturns(const Stmt *Code) {
  if (Code->Kind == StmtKind::If)
    return Code->Else && alwaysReturns(Code->Body) && alwaysReturns(Code->Else);
  return Code->Kind == StmtKind::Return || llvm::any_of(Code->Children, alwaysReturns);
}

} // namespace

bool removeReturns(Module &M, Stmt &Block, const Variable *Result) {
  auto Found = llvm::find_if(Block.Children, mayReturn);
  if (Found == Block.Children.end())
    return true;
  Stmt &Exit = **Found;
  std::vector<Stmt *> Rest(std::next(Found), Block.Children.end());
  Block.Children.erase(std::next(Found), Block.Children.end());
  Builder B(M, Exit.Loc);
  switch (Exit.Kind) {
  case StmtKind::Return:
    Exit = !Exit.Value
               ? *B.block()
               : *B.evaluate(Result ? B.assign(B.variable(Result), Exit.Value) : Exit.Value);
    return true;
  case StmtKind::Block:
    llvm::append_range(Exit.Children, Rest);
    return removeReturns(M, Exit, Result);
  case StmtKind::If:
    if (!Exit.Else)
      Exit.Else = B.block();
    if (!Rest.empty() && !alwaysReturns(Exit.Body) && !alwaysReturns(Exit.Else))
      return false;
    llvm::append_range((alwaysReturns(Exit.Body) ? Exit.Else : Exit.Body)->Children, Rest);
    return removeReturns(M, *Exit.Body, Result) && removeReturns(M, *Exit.Else, Result);
  default:
    return false;
  }
}

bool isExpressible(const Stmt &Code) {
  return !anyStmt(Code, [](const Stmt &Node) {
    if (Node.Kind == StmtKind::Declare)
      return Node.Count || (Node.Value && Node.Var->Ty->isArray());
    return !llvm::is_contained(
        {StmtKind::Block, StmtKind::Evaluate, StmtKind::If, StmtKind::Return}, Node.Kind);
  });
}

const Expr *toExpression(Module &M, const Stmt &Code, std::vector<Stmt *> &Declarations) {
  Builder B(M, Code.Loc);
  switch (Code.Kind) {
  case StmtKind::Declare:
    Declarations.push_back(B.declare(Code.Var));
    return Code.Value ? B.assign(B.variable(Code.Var), Code.Value) : nullptr;
  case StmtKind::If: {
    auto Arm = [&](const Stmt *Branch) {
      const Expr *Effects = Branch ? toExpression(M, *Branch, Declarations) : nullptr;
      return B.cast(M.voidType(), Effects ? Effects : B.integer(B.int32(), 0));
    };
    const Expr *Then = Arm(Code.Body);
    return B.conditional(Code.Value, Then, Arm(Code.Else));
  }
  default: {
    const Expr *Effects = Code.Value;
    for (const Stmt *Child : Code.Children)
      Effects = sequence(B, Effects, toExpression(M, *Child, Declarations));
    return Effects;
  }
  }
}

} // namespace gangway::normalizing
