// Two kinds of pointers that the interpreter follows for the sake of sections. In
//
//   const double *from = odd ? a : b;
//   for (int j = 0; j < m; j++) sum += *from++;
//
// `from` leads into one of two arrays, so each access through it is listed for both, with a guard.
// It also moves in step with `j`. The dependence tests, which have a focus, use neither fact.
#include "Analysis/Memory/Interpreter.h"
#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

constexpr size_t MostChoices = 8;

/// Adds up the constants by which Code surely moves Var. Returns how many assignments that takes.
unsigned addSureSteps(const Expr &Code, const Variable &Var, int64_t &Amount) {
  unsigned Steps = 0;
  if (Code.Kind == ExprKind::Assign && isVariable(Code.operand(), Var) &&
      (Code.Op == Operator::Add || Code.Op == Operator::Subtract))
    if (const std::optional<int64_t> By = constantValue(Code.operand(1));
        By && llvm::isInt<32>(*By)) {
      Amount += Code.Op == Operator::Add ? *By : -*By;
      ++Steps;
    }
  for (const Expr *Operand : sureOperands(Code))
    Steps += addSureSteps(*Operand, Var, Amount);
  return Steps;
}

unsigned addSureSteps(const Stmt &Code, const Variable &Var, int64_t &Amount) {
  unsigned Steps = 0;
  if (Code.Kind == StmtKind::Block)
    for (const Stmt *Child : Code.Children)
      Steps += addSureSteps(*Child, Var, Amount);
  else if ((Code.Kind == StmtKind::Evaluate || Code.Kind == StmtKind::Declare) && Code.Value)
    Steps = addSureSteps(*Code.Value, Var, Amount);
  return Steps;
}

} // namespace

Value Interpreter::choose(const Type &Ty, const Value &Condition, const Value &Then,
                          const Value &Else) {
  Value Result = Math.choose(Ty, Condition, Then, Else);
  if (Query.Focus || !Ty.isPointer() || Result.Target == Then.Target ||
      Result.Target == Else.Target)
    return Result;
  const Outcomes Truth = Arithmetic::outcomes(Condition);
  llvm::SmallVector<Choice, 2> All;
  for (const auto &[Arm, When] : {std::tie(Then, Truth.IfTrue), {Else, Truth.IfFalse}}) {
    llvm::SmallVector<Choice, 2> Own = choicesOf(Arm);
    if (Own.empty() && (Arm.Target.isLost() || Arm.Target.isVariable()))
      return Result;
    if (Own.empty())
      Own.push_back({Arm, Formula()});
    for (const Choice &Each : Own)
      All.push_back({Each.Pointer, Each.When & When});
  }
  if (All.size() <= MostChoices)
    Chosen.emplace_back(Result.Target, std::move(All));
  return Result;
}

llvm::SmallVector<Interpreter::Choice, 2> Interpreter::choicesOf(const Value &Pointer) {
  const auto Found =
      Pointer.Target.isLost()
          ? llvm::find_if(Chosen, [&](const auto &Each) { return Each.first == Pointer.Target; })
          : Chosen.end();
  if (Found == Chosen.end())
    return {};
  llvm::SmallVector<Choice, 2> All = Found->second;
  for (Choice &Each : All)
    Each.Pointer = Math.advance(Each.Pointer, Pointer.Number, 1);
  return All;
}

llvm::SmallVector<Interpreter::Induction, 2> Interpreter::inductionsOf(const Stmt &Loop,
                                                                       const VariableSet &Stored) {
  // The iterations of a parallel loop do not see each other's steps.
  if (Query.Focus || (Loop.Acc && Loop.Acc->Mode != LoopClauses::Order::Seq) ||
      Frames.back().HasJumpsIn)
    return {};
  llvm::SmallVector<Induction, 2> Found;
  for (const Variable *Var : Stored) {
    if (!Var->Ty->isPointer() || Counters.contains(Var) || Exposed.contains(Var) ||
        Use.isGlobal(*Var) || mayChangeUnseen(*Var) || hasPrivateClause(Loop, *Var))
      continue;
    int64_t Amount = 0;
    const unsigned Steps =
        addSureSteps(*Loop.Body, *Var, Amount) + addSureSteps(*Loop.Step, *Var, Amount);
    unsigned Assignments = 0;
    forEachExpr(Loop, [&](const Expr &Node) {
      Assignments += (Node.Kind == ExprKind::Assign || Node.Kind == ExprKind::Atomic) &&
                     isVariable(Node.operand(), *Var);
    });
    if (Steps != 0 && Steps == Assignments && !anyStmt(Loop, [&](const Stmt &Inner) {
          return Inner.Kind == StmtKind::Continue || Inner.Var == Var;
        }))
      Found.push_back({Var, valueOf(*Var), Amount});
  }
  return Found;
}

} // namespace gangway
