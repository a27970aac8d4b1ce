#include "Loops/StepsInTests.h"

#include "Analysis/Loops/ClosedForms.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Effects.h"
#include "IR/Syntax.h"
#include "IR/Walk.h"

namespace gangway {
using namespace ir;

namespace {

/// The `j--` or `++j` that Test is sure to evaluate, or null. A narrow counter is left alone, since
/// its arithmetic is done in another type.
const Expr *stepIn(const Expr &Test) {
  if (Test.Kind == ExprKind::Assign) {
    const bool IsStep = (Test.Op == Operator::Add || Test.Op == Operator::Subtract) &&
                        !Test.Reversed && !Test.Volatile && Test.operand().Var &&
                        Test.Ty->Kind == TypeKind::Integer && Test.Ty->Size >= 4 &&
                        Test.operand(1).Ty->isInteger() && constantValue(Test.operand(1)) == 1;
    return IsStep ? &Test : nullptr;
  }
  for (const Expr *Operand : sureOperands(Test))
    if (const Expr *Step = stepIn(*Operand))
      return Step;
  return nullptr;
}

bool canMove(Draft &Code, const Stmt &Loop, const Expr &Step) {
  const Variable &Counter = *Step.operand().Var;
  unsigned Mentions = 0;
  forEachExpr(*Loop.Value, [&](const Expr &E) { Mentions += E.Var == &Counter; });
  return Mentions == 1 && !Code.use().ofFinal(*Loop.Body).Written.contains(&Counter) &&
         !anyStmt(Loop, [&](const Stmt &Each) { return hasPrivateClause(Each, Counter); }) &&
         Code.isDeadAfter(Counter, Loop);
}

/// Whether Start gives Counter its first value, and may become the header's first part.
bool canStart(const Draft &Code, const Stmt &Start, const Stmt &Loop, const Variable &Counter) {
  const std::optional<Definition> Own = asDefinition(Start);
  return Own && Own->Var == &Counter && Own->Value &&
         (Start.Kind != StmtKind::Declare ||
          countMentions(Start, &Counter) + countMentions(Loop, &Counter) ==
              countMentions(*Code.Result.Body, &Counter));
}

/// Start, which may be null, comes just before Loop. Both stay as they are unless the result is
/// counted.
void moveStep(Draft &Code, Stmt *Start, Stmt &Loop, const Expr &Step) {
  const Builder B(Code.M, Loop.Loc);
  const Variable &Old = *Step.operand().Var, *Counter = &Old;
  Stmt New = Loop;
  const bool TakesStart = !Loop.Init && Start && canStart(Code, *Start, Loop, Old);
  if (TakesStart) {
    New.Init = Code.M.create(*Start);
  } else if (!Loop.Init) {
    Counter = Code.M.create(Variable{Old.Name, Old.Ty, Old.Loc});
    New.Init = B.declare(Counter, B.load(&Old));
  }
  const Expr *One = B.integer(Old.Ty, 1), *Stepped = B.binary(Step.Op, B.load(Counter), One);
  New.Value = rewrite(Code.M, *Loop.Value, [&](const Expr &E) {
    return &E != &Step ? nullptr : Step.YieldsOld ? B.load(Counter) : Stepped;
  });
  New.Step = B.assign(B.variable(Counter), One, Step.Op);
  New.Body = clone(Code.M, *Loop.Body);
  rewrite(Code.M, *New.Body,
          [&](const Expr &E) { return loadedVariable(E) == &Old ? Stepped : nullptr; });
  if (!Code.shapeOf(*Code.M.create(New)))
    return;
  if (TakesStart)
    *Start = *B.block();
  Loop = New;
  Code.note(Loop.Loc, "Moving the step of '" + Old.Name + "' out of the loop's test",
            "its trips can then be counted");
}

void visit(Draft &Code, Stmt *Previous, Stmt &Part) {
  if (Part.Kind == StmtKind::For && Part.Value && !Part.Step &&
      (!Part.Acc || Part.Acc->Mode == LoopClauses::Order::Seq))
    if (const Expr *Step = stepIn(*Part.Value); Step && canMove(Code, Part, *Step))
      moveStep(Code, Previous, Part, *Step);
  const size_t NotesBefore = Code.Result.Notes.size();
  Stmt *Before = nullptr;
  for (Stmt *Child : childrenOf(Part))
    visit(Code, Part.Kind == StmtKind::Block ? std::exchange(Before, Child) : nullptr, *Child);
  if (Code.Result.Notes.size() == NotesBefore)
    return;
  // The other passes look for loops side by side, and each header had a block around it.
  std::vector<Stmt *> Flat;
  for (Stmt *Child : Part.Children)
    if (Child->Kind == StmtKind::Block &&
        llvm::all_of(Child->Children, [](const Stmt *Each) { return Each->Kind == StmtKind::For; }))
      llvm::append_range(Flat, Child->Children);
    else
      Flat.push_back(Child);
  Part.Children = std::move(Flat);
  Code.edited();
}

} // namespace

void moveStepsOutOfTests(Draft &Code) { visit(Code, nullptr, *Code.Result.Body); }

} // namespace gangway
