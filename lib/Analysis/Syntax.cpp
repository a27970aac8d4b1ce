#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {
using namespace ir;

const Expr &stripCasts(const Expr &Node) {
  const Expr *Inner = &Node;
  while (Inner->Kind == ExprKind::Cast)
    Inner = &Inner->operand();
  return *Inner;
}

bool preservesValues(const Type &From, const Type &To) {
  if (&From == &To || From.Kind == TypeKind::Bool)
    return true;
  if (To.isFloating())
    return From.isFloating() ? From.Size <= To.Size : From.isInteger() && From.Size < To.Size;
  if (From.Kind != TypeKind::Integer || To.Kind != TypeKind::Integer)
    return false;
  return From.Signed == To.Signed ? From.Size <= To.Size : To.Signed && From.Size < To.Size;
}

bool isOrdering(Operator Op) {
  return llvm::is_contained(
      {Operator::Less, Operator::LessEqual, Operator::Greater, Operator::GreaterEqual}, Op);
}

Operator mirrored(Operator Op) {
  switch (Op) {
  case Operator::Less:
    return Operator::Greater;
  case Operator::LessEqual:
    return Operator::GreaterEqual;
  case Operator::Greater:
    return Operator::Less;
  case Operator::GreaterEqual:
    return Operator::LessEqual;
  default:
    return Op;
  }
}

Operator negated(Operator Op) {
  switch (Op) {
  case Operator::Less:
    return Operator::GreaterEqual;
  case Operator::LessEqual:
    return Operator::Greater;
  case Operator::Greater:
    return Operator::LessEqual;
  case Operator::GreaterEqual:
    return Operator::Less;
  case Operator::Equal:
    return Operator::NotEqual;
  default:
    return Operator::Equal;
  }
}

llvm::ArrayRef<const Expr *> sureOperands(const Expr &Value) {
  bool Branches = Value.Kind == ExprKind::Conditional || Value.Op == Operator::LogicalAnd ||
                  Value.Op == Operator::LogicalOr;
  return llvm::ArrayRef(Value.Operands).take_front(Branches ? 1 : SIZE_MAX);
}

bool isVariable(const Expr &Node, const Variable &Var) {
  return Node.Kind == ExprKind::Variable && Node.Var == &Var;
}

bool names(const Expr &Code, const Variable &Var) {
  return anyExpr(Code, [&](const Expr &Node) { return isVariable(Node, Var); });
}

const Variable *steppedVariable(const Stmt &Loop) {
  if (Loop.Kind != StmtKind::For || !Loop.Step)
    return nullptr;
  const Expr &Step = stripCasts(*Loop.Step);
  if (Step.Kind != ExprKind::Assign || Step.operand().Kind != ExprKind::Variable)
    return nullptr;
  return Step.operand().Var;
}

bool hasPrivateClause(const Stmt &Loop, const Variable &Var) {
  return Loop.Acc && llvm::any_of(Loop.Acc->Privates, [&](const PrivateItem &Item) {
           return isVariable(*Item.Object, Var);
         });
}

static const Stmt *findExit(const Stmt &Node, const Stmt &Code, bool MayBreak, bool MayContinue) {
  auto IsTarget = [&](const Stmt &Other) {
    return Other.Kind == StmtKind::Label && Other.Text == Node.Text;
  };
  switch (Node.Kind) {
  case StmtKind::Break:
    return MayBreak ? nullptr : &Node;
  case StmtKind::Continue:
    return MayContinue ? nullptr : &Node;
  case StmtKind::Return:
    return &Node;
  case StmtKind::Goto:
    return anyStmt(Code, IsTarget) ? nullptr : &Node;
  default:
    break;
  }
  bool IsLoop = Node.Kind == StmtKind::For || Node.Kind == StmtKind::DoWhile;
  MayBreak |= IsLoop || Node.Kind == StmtKind::Switch;
  for (const Stmt *Child : childrenOf(Node))
    if (const Stmt *Exit = findExit(*Child, Code, MayBreak, MayContinue || IsLoop))
      return Exit;
  return nullptr;
}

bool hasStaticSchedule(const LoopClauses &Acc) {
  return llvm::StringRef(Acc.Text).contains("static");
}

const Stmt *findExit(const Stmt &Code, bool IsLoopBody) {
  return findExit(Code, Code, false, IsLoopBody);
}

} // namespace gangway
