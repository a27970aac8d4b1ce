// Loops keep their shape wherever they can, for the analyses look for `for (init; test; step)`.
// Only a test or a step that cannot be an expression moves into the body:
//
//   for (init;;) { statements; if (!test) break; { body } next: step; }
#include "Frontend/Lower/Body.h"
#include "IR/Walk.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace gangway::lowering {
namespace {

std::optional<unsigned> unrollCount(const AttributedStmt &Source, const ASTContext &Context) {
  for (const Attr *Each : Source.getAttrs()) {
    const auto *Hint = dyn_cast<LoopHintAttr>(Each);
    if (Hint && Hint->getOption() == LoopHintAttr::UnrollCount)
      return Hint->getValue()->EvaluateKnownConstInt(Context).getZExtValue();
    if (Hint && Hint->getOption() == LoopHintAttr::Unroll)
      return Hint->getState() == LoopHintAttr::Disable ? 1 : 0;
  }
  return std::nullopt;
}

bool isOnlyExpressions(const ir::Stmt &Block) {
  return llvm::all_of(Block.Children,
                      [](const ir::Stmt *Each) { return Each->Kind == ir::StmtKind::Evaluate; });
}

/// Joins a block of expressions, and then Last if there is one, with commas.
const ir::Expr *joined(const ir::Builder &B, const ir::Stmt &Block, const ir::Expr *Last) {
  for (const ir::Stmt *Each : llvm::reverse(Block.Children))
    Last = Last ? B.binary(ir::Operator::Comma, Each->Value, Last) : Each->Value;
  return Last;
}

/// The variable that a step such as `i += 2` or `advance(&it)` changes.
const ir::Variable *steppedVariable(const ir::Expr *Step) {
  const ir::Variable *Found = nullptr;
  if (Step)
    ir::forEachExpr(*Step, [&](const ir::Expr &Node) {
      if (!Found && (Node.Kind == ir::ExprKind::Assign || Node.Kind == ir::ExprKind::AddressOf))
        Found = Node.operand().Var;
    });
  return Found;
}

/// Whether Start sets a private item that is not a plain counter, as in `private(s.i)` on
/// `for (s.i = 0; ...)`. Outside the loop's header, that would set the original instead.
bool startsPrivates(const ir::Stmt &Start, const ir::LoopClauses *Acc, const ir::Expr *Step) {
  const ir::Variable *Counter = steppedVariable(Step);
  if (!Acc || !isOnlyExpressions(Start) || (Counter && Acc->Mode != ir::LoopClauses::Order::Seq))
    return false;
  return ir::anyExpr(Start, [&](const ir::Expr &E) {
    return E.Kind == ir::ExprKind::Assign && (!Counter || E.operand().Var != Counter) &&
           llvm::any_of(Acc->Privates, [&](const ir::PrivateItem &Item) {
             return ir::equal(*Item.Object, E.operand());
           });
  });
}

} // namespace

bool BodyLowering::forLoop(const Stmt &Source, LoopPrefix Prefix) {
  if (const auto *Attributed = dyn_cast<AttributedStmt>(&Source)) {
    if (std::optional<unsigned> Count = unrollCount(*Attributed, Context))
      Prefix.Unroll = Count;
    return forLoop(*Attributed->getSubStmt(), Prefix);
  }
  if (const auto *OpenMP = dyn_cast<OMPLoopDirective>(&Source); OpenMP && Prefix.Acc)
    return forLoop(*OpenMP->getRawStmt(), Prefix);
  if (const auto *Braces = dyn_cast<CompoundStmt>(&Source); Braces && Prefix.Acc)
    return Braces->size() == 1 && forLoop(*Braces->body_front(), Prefix);

  auto Here = at(Source.getBeginLoc());
  if (const auto *For = dyn_cast<ForStmt>(&Source)) {
    loop([&] { statement(For->getInit()); },
         {For->getConditionVariableDeclStmt(), For->getCond(), For->getInc(), nullptr,
          For->getBody()},
         Prefix);
    return true;
  }
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Source)) {
    loop(
        [&] {
          statement(Range->getInit());
          statement(Range->getRangeStmt());
          statement(Range->getBeginStmt());
          statement(Range->getEndStmt());
        },
        {nullptr, Range->getCond(), Range->getInc(), Range->getLoopVarStmt(), Range->getBody()},
        Prefix);
    return true;
  }
  return false;
}

bool BodyLowering::anyLoop(const Stmt &Source) {
  if (const auto *While = dyn_cast<WhileStmt>(&Source)) {
    loop([] {},
         {While->getConditionVariableDeclStmt(), While->getCond(), nullptr, nullptr,
          While->getBody()},
         {});
    return true;
  }
  if (const auto *Do = dyn_cast<DoStmt>(&Source)) {
    doLoop(*Do);
    return true;
  }
  return forLoop(Source, {});
}

/// Takes out of Start the statement that belongs in the loop's header, if there is one.
ir::Stmt *BodyLowering::extractCounterStart(ir::Stmt &Start, const ir::Expr *Step) {
  const ir::Variable *Counter = steppedVariable(Step);
  std::vector<ir::Stmt *> &List = Start.Children;
  auto Found = llvm::find_if(llvm::reverse(List), [&](const ir::Stmt *Each) {
    return Counter && (Each->Var == Counter || mentions(*Each, Counter));
  });
  if (Found == List.rend())
    return nullptr;
  ir::Stmt *Init = *Found;
  const ir::Expr *Value = Init->Var == Counter ? Init->Value : assignedValue(*Init, Counter);
  if (!Value)
    return nullptr;
  if (Found == List.rbegin() || ir::constantValue(*Value)) {
    List.erase(std::prev(Found.base()));
    return Init;
  }
  // The first value is still worked out before the statements that follow it.
  const ir::Variable *First = B.temporary("first", Value->Ty);
  *Found = B.declare(First, Value);
  Init->Value = Init->Var ? B.load(First) : B.assign(B.variable(Counter), B.load(First));
  return Init;
}

void BodyLowering::loop(Action Start, const LoopParts &Parts, const LoopPrefix &Prefix) {
  ir::Stmt *Whole = scope([&] {
    size_t OuterDepth = Cleanups.size();
    Start();
    size_t BreakDepth = Cleanups.size();
    auto LowerTest = [&] { return Parts.Condition ? condition(Parts.Condition) : nullptr; };
    auto LowerStep = [&] {
      const llvm::SaveAndRestore Stepping(IsInLoopStep, true);
      statement(Parts.Step);
      return nullptr;
    };
    ir::Stmt *Loop = B.forLoop(nullptr, nullptr, nullptr, B.block());
    Loop->Acc = Prefix.Acc;
    Loop->Unroll = Prefix.Unroll;

    Fragment Test, Step;
    ir::Stmt *Declarations = collect([&] {
      if (Parts.ConditionVariable)
        return;
      Test = repeated(LowerTest);
      Step = repeated(LowerStep);
    });
    bool StepInHeader = Step.Before && isOnlyExpressions(*Step.Before);
    if (StepInHeader)
      Loop->Step = joined(B, *Step.Before, nullptr);
    if (BreakDepth == OuterDepth && startsPrivates(*Current, Prefix.Acc, Loop->Step)) {
      Loop->Init = B.evaluate(joined(B, *Current, nullptr));
      Current->Children.clear();
    } else if (BreakDepth == OuterDepth) {
      Loop->Init = extractCounterStart(*Current, Loop->Step);
    }
    append(*Declarations);

    // The bounds of a loop that may be parallel do not change (OpenACC 3.4, section 2.9), so the
    // temporaries in `it != v.end()` are made once.
    if (Test.Before && Prefix.Acc && Prefix.Acc->Mode != ir::LoopClauses::Order::Seq &&
        !mentions(*Test.Before, steppedVariable(Loop->Step))) {
      append(*Test.Before);
      Test.Before->Children.clear();
    }
    bool TestInHeader = Test.Before && isOnlyExpressions(*Test.Before);
    if (TestInHeader)
      Loop->Value = joined(B, *Test.Before, Test.Value);

    Loop->Body = scope([&] {
      if (Parts.ConditionVariable) {
        statement(Parts.ConditionVariable);
        Test = fragment(LowerTest);
        Step = fragment(LowerStep);
      }
      if (!TestInHeader) {
        append(*Test.Before);
        emit(B.ifThen(B.unary(ir::Operator::Not, Test.Value), collect([&] {
                        runCleanups(Cleanups, BreakDepth);
                        emit(B.jump(ir::StmtKind::Break));
                      })));
      }
      loopBody(Parts, BreakDepth, !StepInHeader);
      if (!StepInHeader)
        append(*Step.Before);
    });
    emit(Loop);
  });
  emit(Whole->Children.size() == 1 ? Whole->Children.front() : Whole);
}

void BodyLowering::loopBody(const LoopParts &Parts, size_t BreakDepth, bool HasTail) {
  Targets.push_back({true, BreakDepth, Cleanups.size(), HasTail ? uniqueLabel("next") : ""});
  ir::Stmt *Body = scope([&] {
    statement(Parts.Element);
    withPrivates(BodyPrivates.lookup(Parts.Body), [&] { append(*nested(Parts.Body)); });
  });
  JumpTarget Target = std::move(Targets.back());
  Targets.pop_back();
  if (!Target.UsesLabel)
    return append(*Body);
  emit(Body);
  emit(marker(ir::StmtKind::Label, Target.ContinueLabel));
}

void BodyLowering::doLoop(const DoStmt &Source) {
  Fragment Test = repeated([&] { return condition(Source.getCond()); });
  bool IsPlain = isOnlyExpressions(*Test.Before);
  ir::Stmt *Loop = marker(IsPlain ? ir::StmtKind::DoWhile : ir::StmtKind::For);
  if (IsPlain)
    Loop->Value = joined(B, *Test.Before, Test.Value);
  Loop->Body = scope([&] {
    loopBody({.Body = Source.getBody()}, Cleanups.size(), !IsPlain);
    if (IsPlain)
      return;
    append(*Test.Before);
    emit(B.ifThen(B.unary(ir::Operator::Not, Test.Value), B.jump(ir::StmtKind::Break)));
  });
  // A macro's `do { ... } while (0)` is no loop.
  bool RunsOnce = IsPlain && ir::constantValue(*Loop->Value) == 0 &&
                  !ir::anyStmt(*Loop->Body, [](const ir::Stmt &Each) {
                    return Each.Kind == ir::StmtKind::Break || Each.Kind == ir::StmtKind::Continue;
                  });
  emit(RunsOnce ? Loop->Body : Loop);
}

} // namespace gangway::lowering
