// The part of LoopClassifier that says whether a loop that is stated to be parallel may have a
// private copy or a reduction that no clause asks for. This loop has no race, so it is valid:
//
//   #pragma acc loop vector
//   for (int j = 0; j < n; j++)
//     if (j == last) { *sum += j; seen = *other; }
//
// A copy of `*sum` would hide the update from `*other`. So the launcher tests that the two lie
// apart, or else the loop runs in order.
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

using namespace ir;

namespace {

bool takesAddressOutside(const Stmt &Code, const Stmt &Loop, const Variable &Var) {
  if (&Code == &Loop)
    return false;
  const auto Takes = [&](const Expr &Node) {
    return Node.Kind == ExprKind::AddressOf && containingVariable(Node.operand()) == &Var;
  };
  return llvm::any_of(expressionsOf(Code), [&](const Expr *E) { return anyExpr(*E, Takes); }) ||
         llvm::any_of(childrenOf(Code),
                      [&](const Stmt *Child) { return takesAddressOutside(*Child, Loop, Var); });
}

/// Whether Loop may reach Object other than by its name, or by a pointer that it makes from that.
AliasAnswer mayHaveOtherName(const LoopContext &Context, const Expr &Object, const Stmt &Loop) {
  const AliasOracle &Aliases = *Context.Aliases;
  if (const Variable *Var = plainVariable(Object)) {
    const bool HasPointers = Context.Aliased.contains(Var) ||
                             (Context.Use.ofFinal(*Context.Scope).AddressTaken.contains(Var) &&
                              takesAddressOutside(*Context.Scope, Loop, *Var));
    return HasPointers ? Aliases.mayReachItselfOtherwise(*Var, *Loop.Body) : AliasAnswer::no();
  }
  const Builder B(Context.M);
  const Expr *Copy = B.variable(B.temporary("copy", Object.Ty));
  Stmt *Rest = clone(Context.M, *Loop.Body);
  rewrite(Context.M, *Rest, [&](const Expr &Node) { return equal(Node, Object) ? Copy : nullptr; });
  return Aliases.mayConflict({.Writes = Aliases.referencesTo(Object)}, Aliases.footprintOf(*Rest));
}

} // namespace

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
           return &Other != &Loop && Other.Acc && !LeavesGangs(Other);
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
  const AliasAnswer Otherwise = mayHaveOtherName(Context, Object, Loop);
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
