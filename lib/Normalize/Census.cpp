#include "Normalize/Census.h"

namespace gangway::normalizing {
using namespace ir;
Census::Census(const Stmt &Body) {
  forEachStmt(Body, [&](const Stmt &Node) {
    if (Node.Var)
      ++Usages[Node.Var].Declarations;
    forEachClauseExpr(Node, [&](const Expr &Part) {
      if (Part.Var)
        Usages[Part.Var].Pinned = true;
    });
  });
  forEachExpr(Body, [&](const Expr &Node) { count(Node); });
}

void Census::count(const Expr &Node) {
  if (Node.Var)
    ++Usages[Node.Var].Mentions;
  if (Node.Operands.empty())
    return;
  const Expr &First = Node.operand();
  if (const Variable *Var = containingVariable(First)) {
    Usage &Use = Usages[Var];
    Use.Loads += Node.Kind == ExprKind::Load && First.Var;
    Use.Stores += isSimpleStore(Node);
    Use.AddressTaken |= Node.Kind == ExprKind::AddressOf;
    Use.Pinned |= Node.Kind == ExprKind::Atomic || Node.Volatile;
  }
  if (Node.Kind == ExprKind::Dereference && loadedVariable(First))
    ++Usages[loadedVariable(First)].Dereferences;
  if (Node.Kind == ExprKind::Load && !Node.Volatile && First.Kind == ExprKind::Dereference &&
      loadedVariable(First.operand()))
    ++Usages[loadedVariable(First.operand())].TargetLoads;
}

void forEachClauseExpr(const Stmt &Node, llvm::function_ref<void(const Expr &)> Visit) {
  if (!Node.Acc)
    return;
  LoopClauses Clauses = *Node.Acc;
  for (const Expr **Slot : expressionSlots(Clauses))
    forEachExpr(**Slot, Visit);
}

bool isPlainAssignment(const Expr &Node) {
  return Node.Kind == ExprKind::Assign && Node.Op == Operator::None && !Node.YieldsOld &&
         !Node.Volatile;
}

bool isSimpleStore(const Expr &Node) {
  return isPlainAssignment(Node) && containingVariable(Node.operand()) &&
         !isBitField(Node.operand()) && !hasEffects(Node.operand());
}

} // namespace gangway::normalizing
