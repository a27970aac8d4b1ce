#include "Analysis/Loops/Trip.h"

#include "Analysis/Loops/Windows.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// Each pair of accesses is compared.
constexpr size_t MostAccesses = 400;

} // namespace

std::optional<Trip> Trip::of(Module &M, UseAnalysis &Use, const Stmt &Body, ClosedForms Forms,
                             uint64_t MostUnrolled) {
  if (may(Body, May::BeAtomic | May::BeVolatile | May::Call) ||
      anyExpr(Body, [](const Expr &E) { return E.Does != Effect::None; }))
    return std::nullopt;
  Trip Result(M, Use, MostUnrolled);
  Result.Marked = Result.visit(Body, Forms, /*IsSure=*/true);
  return Result.Marked ? std::optional(std::move(Result)) : std::nullopt;
}

const Expr *Trip::visit(const Expr &Value, const ClosedForms &Forms, bool IsSure) {
  const Builder B(*M, Value.Loc);
  llvm::SmallVector<const Expr *, 4> Operands;
  for (const Expr *Operand : Value.Operands)
    Operands.push_back(
        visit(*Operand, Forms, IsSure && Operands.size() < sureOperands(Value).size()));
  const bool Stores = Value.Kind == ExprKind::Assign;
  if (!Stores && Value.Kind != ExprKind::Load)
    return B.withOperands(Value, Operands);
  const Expr &Object = Value.operand();
  if (isInMemory(Object)) {
    const Variable *Mark = B.temporary("access", Object.Ty);
    Marks[Mark] = {Accesses.size(), std::exchange(Operands.front(), B.variable(Mark))};
    Accesses.push_back(
        {&Object, Forms.close(Object), !Stores || Value.Op != Operator::None, Stores, IsSure});
  } else {
    Variables.push_back(&Object);
  }
  Expr Copy = Value;
  Copy.Operands.assign(Operands);
  return M->create(Copy);
}

Stmt *Trip::unroll(const Stmt &Loop, ClosedForms &Forms, bool IsSure) {
  const std::optional<Window> Short = asWindow(*M, *Use, Loop);
  if (!Short || Short->trips() > MostUnrolled || !startsCounter(Loop, *Short->Counter) ||
      (Loop.Acc && !Loop.Acc->Privates.empty()))
    return nullptr;
  const Builder B(*M, Loop.Loc);
  const Variable *Counter = Short->Counter;
  Stmt *Result = B.block();
  if (Loop.Init->Var)
    Result->Children.push_back(B.declare(Counter));
  for (int64_t Value = Short->First;; ++Value) {
    Stmt *Step = B.evaluate(B.assign(B.variable(Counter), B.integer(Counter->Ty, Value)));
    Result->Children.push_back(visit(*Step, Forms, IsSure));
    if (Value > Short->Last)
      return Result;
    if (!Result->Children.emplace_back(visit(*Loop.Body, Forms, IsSure)))
      return nullptr;
  }
}

Stmt *Trip::visit(const Stmt &Code, ClosedForms &Forms, bool IsSure) {
  using enum StmtKind;
  if (Code.Kind == For)
    return unroll(Code, Forms, IsSure);
  if (!llvm::is_contained({Block, Declare, Evaluate, If, Comment}, Code.Kind) || Code.Count ||
      Accesses.size() > MostAccesses)
    return nullptr;
  Stmt *Result = M->create(Code);
  for (Stmt *&Child : Result->Children)
    if (!(Child = visit(*Child, Forms, IsSure)))
      return nullptr;
  if (Code.Kind == Block)
    return Result;
  if (Code.Value) {
    ClosedForms Here = Forms;
    if (!asDefinition(Code))
      Here.forget(*Builder(*M).evaluate(Code.Value));
    Result->Value = visit(*Code.Value, Here, IsSure);
    if (Code.Kind == If)
      Forms = Here;
  }
  for (Stmt **Arm : {&Result->Body, &Result->Else})
    if (ClosedForms Within = Forms; *Arm && !(*Arm = visit(**Arm, Within, /*IsSure=*/false)))
      return nullptr;
  Forms.pass(Code);
  return Result;
}

Stmt *Trip::rewritten(Replacer Replace) const {
  const std::function<const Expr *(const Expr &)> Restore = [&](const Expr &E) -> const Expr * {
    const bool IsLoad = E.Kind == ExprKind::Load;
    const auto Found = Marks.find(IsLoad ? E.operand().Var : E.Var);
    if (Found == Marks.end())
      return nullptr;
    const Expr *Object = rewrite(*M, *Found->second.second, Restore);
    const Expr *New = Replace(Found->second.first, *Object);
    New = New ? New : Object;
    return IsLoad && New->isLValue() ? Builder(*M, E.Loc).withOperands(E, {New}) : New;
  };
  Stmt *Result = clone(*M, *Marked);
  rewrite(*M, *Result, Restore);
  renameLocals(*M, *Result);
  return Result;
}

} // namespace gangway
