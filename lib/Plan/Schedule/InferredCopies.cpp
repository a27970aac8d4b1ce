// The part of LoopClassifier that says whether a loop that is stated to be parallel may have a
// private copy or a reduction that no clause asks for. This loop has no race, so it is valid:
//
//   #pragma acc loop vector
//   for (int j = 0; j < n; j++)
//     if (j == last) { *sum += j; seen = *other; }
//
// A copy of `*sum` would hide the update from `*other`. So the launcher tests that the two lie
// apart, or else the loop runs in order.
#include "Analysis/Memory/OtherNames.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

using namespace ir;

bool isAlwaysAssigned(UseAnalysis &Use, const Expr &Object, const Stmt &Body) {
  const Variable *Var = plainVariable(Object);
  const llvm::SmallVector<Stmt *, 4> Children =
      Var ? Use.Blocks.childrenFor(Body, *Var) : childrenOf(Body);
  const auto MaySkip = [](const Stmt *Child) {
    return anyStmt(*Child, [](const Stmt &S) {
      return S.Kind == StmtKind::Continue || S.Kind == StmtKind::Goto;
    });
  };
  for (const Stmt *Child : Children) {
    const Stmt *First = Child->Kind == StmtKind::For ? Child->Init : Child;
    if (First && First->Kind == StmtKind::Evaluate && First->Value->Kind == ExprKind::Assign &&
        equal(First->Value->operand(), Object))
      return llvm::none_of(Children, MaySkip);
  }
  return false;
}

bool LoopClassifier::mayRunInOrder(const Stmt &Loop) const {
  const auto LeavesGangs = [](const Stmt &Code) {
    return Code.Acc && !Code.Acc->Gang &&
           (Code.Acc->Worker || Code.Acc->Vector || Code.Acc->Mode == LoopClauses::Order::Seq);
  };
  if (Context.is(ConstructKind::Kernels) || LeavesGangs(Loop))
    return true;
  if (!Context.Construct)
    return false;
  const Region &Whole = *Context.Construct->Compute;
  return Whole.NumGangs.empty() && !anyStmt(*Whole.Body, [&](const Stmt &Other) {
           return Other.Acc && Other.Acc != governingClauses(Loop) && !LeavesGangs(Other);
         });
}

bool LoopClassifier::mayCopy(const Expr &Object, const Stmt &Loop, llvm::StringRef Clause,
                             LoopFacts &Facts) const {
  // Iterations that all store to one place race, unless there is a copy. Most loops that update an
  // element in this way read other arrays of its type, and they must not lose their threads.
  const bool IsVariable = plainVariable(Object) != nullptr;
  const bool NeedsCopy = isAlwaysAssigned(Context.Use, Object, *Loop.Body);
  if (!IsVariable && NeedsCopy)
    return true;
  const AliasAnswer Otherwise = mayHaveOtherName(Context.M, Context.Use, *Context.Aliases, Object,
                                                 {Loop, *Context.Scope, Context.Aliased});
  if (Otherwise.isNo())
    return true;
  if (!mayRunInOrder(Loop))
    return NeedsCopy || (!IsVariable && !Otherwise.isMaybe());
  if (!Otherwise.isMaybe()) {
    Facts.Conditions.add({.MustNotOverlap{Otherwise.conditions().vec()}});
    return true;
  }
  const std::string Name = "'" + toString(Object) + "'";
  Facts.Obstacle = "it updates " + Name + ", which it may also reach through a pointer";
  Facts.Remedy = "if it does not, name " + Name + " in a '" + Clause.str() + "' clause";
  return false;
}

} // namespace gangway
