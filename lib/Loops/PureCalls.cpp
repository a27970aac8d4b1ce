#include "Loops/PureCalls.h"

#include "Analysis/Loops/Reductions.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// Body with an unknown number, which is another one in each trip, for each call that may be pure.
Stmt *withoutCalls(Module &M, const Stmt &Body, const Variable &Counter, FunctionList &Callees) {
  const Builder B(M, Body.Loc);
  const Type *Real = M.floatType(8);
  Stmt *Result = B.block();
  const std::function<const Expr *(const Expr &)> Replace = [&](const Expr &E) -> const Expr * {
    if (E.Kind != ExprKind::Call || E.Callee->Body || !worksOnNumbers(*E.Callee))
      return nullptr;
    Callees.insert(E.Callee);
    const Expr *Seed = B.binary(Operator::Add, B.cast(Real, B.load(&Counter)),
                                B.floating(Real, static_cast<double>(Result->Children.size())));
    const Variable *Unknown = B.temporary("result", Real);
    Result->Children.push_back(B.declare(Unknown, B.intrinsic(Intrinsic::Sin, Real, {Seed})));
    const Expr *Value = B.cast(E.Ty, B.load(Unknown));
    for (const Expr *Argument : E.Operands)
      Value = B.binary(Operator::Comma, rewrite(M, *Argument, Replace), Value);
    return Value;
  };
  Stmt *Copy = clone(M, Body);
  rewrite(M, *Copy, Replace);
  llvm::append_range(Result->Children, Copy->Children);
  return Result;
}

void tryLoop(Draft &Code, Stmt &Loop) {
  const std::optional<LoopShape> Shape = Code.shapeOf(Loop);
  if (!Shape || isShort(*Shape) || !Code.use().ofFinal(Loop).CallsUnseen ||
      !(Loop.Init->Var || Code.isDeadAfter(*Shape->Counter, Loop)))
    return;
  LoopClauses Stated = Loop.Acc ? *Loop.Acc : LoopClauses{Loop.Loc, "loop"};
  Stated.Mode = LoopClauses::Order::Independent;
  // The scheduler will find the reductions again, and the proof need not mind them.
  LoopClauses Proved = Stated;
  FunctionList Callees;
  const Stmt Original = Loop;
  Loop.Body = withoutCalls(Code.M, *Loop.Body, *Shape->Counter, Callees);
  Loop.Acc = &Proved;
  Code.edited();
  for (const Variable *Var : Code.use().of(*Loop.Body).Written)
    if (const Expr *Object = Builder(Code.M).variable(Var);
        Var->Ty->isScalar() && inferReduction(Code.use(), *Object, *Original.Body))
      Proved.Privates.push_back({.Object = Object});
  const std::optional<DependenceConditions> Needed = Code.proveParallel(Loop);
  Loop = Original;
  if (Needed) {
    Loop.Acc = Code.M.create(Stated);
    Restructuring &Result = Code.Result;
    Result.Conditions.add(*Needed);
    Result.Pure.insert_range(Callees);
    Code.note(Loop.Loc, "Loop is parallelizable if the routines that it calls are pure",
              "other files define them, so the launcher finds out");
  }
  Code.edited();
}

/// Outside its parallel loops, a parallel construct runs a loop with no directive in every gang.
void visit(Draft &Code, Stmt &Part, bool MayShare, size_t Governed) {
  if (Part.Kind == StmtKind::For) {
    const LoopClauses *Acc = Part.Acc;
    if (Acc)
      Governed = std::max<size_t>(Acc->Collapse, Acc->Tile.size());
    if (Acc && isStatedParallel(*Acc, Code.Request))
      MayShare = !Acc->Vector;
    else if (MayShare && (Acc ? Governed == 1 && Acc->Mode != LoopClauses::Order::Seq : !Governed))
      tryLoop(Code, Part);
    Governed -= Governed != 0;
  }
  for (Stmt *Child : childrenOf(Part))
    visit(Code, *Child, MayShare, Governed);
}

} // namespace

void assumePureCalls(Draft &Code) {
  if (Code.Request.MayParallelize && Code.use().ofFinal(*Code.Result.Body).CallsUnseen)
    visit(Code, *Code.Result.Body, Code.Request.IsKernels, 0);
}

} // namespace gangway
