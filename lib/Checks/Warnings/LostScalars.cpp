#include "Checks/Warnings/LostScalars.h"

#include "Analysis/Memory/Liveness.h"
#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// How a region uses its own copy of one scalar.
class ScalarUse {
public:
  ScalarUse(UseAnalysis &Use, const Variable &Var, const Stmt &Body) : Use(Use), Var(Var) {
    IsFlag = !anyExpr(Body, [&](const Expr &Node) {
      return isWritableAddress(Node) ||
             (isAssignment(Node) && (Node.Op != Operator::None || !constantValue(Node.operand(1))));
    });
    visit(Body);
  }

  const Expr *Store = nullptr; ///< The first assignment to it, or call that may make one.
  bool IsUsed = false;         ///< Its value goes into anything but its own next value.

private:
  /// Whether Code tests the variable only to find its value, or to save work once it has one. That
  /// is so in `if (!found && a[i] == key) found = 1`, `if (found) continue` and `while (a[at])
  /// at++`.
  bool onlyServesItself(const Stmt &Code) const {
    if (Code.Kind != StmtKind::If && !isLoop(Code))
      return false;
    const bool Stores = anyExpr(Code, [&](const Expr &Node) { return isAssignment(Node); });
    if (Code.Kind == StmtKind::If)
      return Stores ||
             (IsFlag && !Code.Else &&
              llvm::all_of(Code.Body->Children, [](const Stmt *Each) { return isJump(*Each); }));
    const Uses &Inside = Use.ofFinal(Code);
    return Stores && (IsFlag || (!Inside.writesMemory() &&
                                 llvm::all_of(Inside.Written, [&](const Variable *Each) {
                                   return Each == &Var || Inside.Declared.contains(Each);
                                 })));
  }

  void visit(const Stmt &Code) {
    if (hasPrivateClause(Code, Var) || (Code.Acc && steppedVariable(Code) == &Var))
      return;
    for (const Expr *Value : expressionsOf(Code))
      visit(*Value, /*MayRead=*/onlyServesItself(Code),
            /*IsDropped=*/Code.Kind == StmtKind::Evaluate);
    for (const Stmt *Child : childrenOf(Code))
      visit(*Child);
  }

  void visit(const Expr &Node, bool MayRead, bool IsDropped) {
    const bool Stores = isAssignment(Node) || (Node.Kind == ExprKind::Call &&
                                               llvm::any_of(Node.Operands, [&](const Expr *Each) {
                                                 return isWritableAddress(stripCasts(*Each));
                                               }));
    if (Stores && !Store)
      Store = &Node;
    IsUsed |= Node.Var == &Var && !MayRead;
    for (const Expr *Operand : Node.Operands)
      visit(*Operand,
            MayRead ||
                (IsDropped && (isAssignment(Node) || isWritableAddress(stripCasts(*Operand)))),
            /*IsDropped=*/false);
  }

  bool isAssignment(const Expr &Node) const {
    return Node.Kind == ExprKind::Assign && containingVariable(Node.operand()) == &Var;
  }

  bool isWritableAddress(const Expr &Node) const {
    return Node.Kind == ExprKind::AddressOf && !Node.ReadOnly && Node.operand().Var == &Var;
  }

  UseAnalysis &Use;
  const Variable &Var;
  bool IsFlag; ///< It is only given constants.
};

} // namespace

void warnOfLostScalars(UseAnalysis &Use, const RegionPlan &Plan, Diagnostics &Diags) {
  const Construct &Source = *Plan.Construct;
  for (const Variable *Var : Plan.KeptOnHost) {
    const Capture &Own = *Plan.Variables.lookup(Var).Source;
    const bool OutlivesFunction = Own.IsReference || Var->IsStatic || Var->Identity;
    // A global that a callee names has a warning of its own.
    const auto IsSameGlobal = [&](const Variable *Other) {
      return Other != Var && Var->Identity && Other->Identity == Var->Identity;
    };
    if ((!Own.NextUse && !OutlivesFunction) ||
        llvm::any_of(Use.ofFinal(*Source.Compute->Body).Read, IsSameGlobal))
      continue;
    const ScalarUse Inside(Use, *Var, *Source.Compute->Body);
    // A region that works with the variable may well mean to have a copy of its own. It plainly
    // does if it starts from the host's value.
    if (!Inside.Store ||
        (Inside.IsUsed && (!Own.IsNextUseByHost || isLiveIn(Use, *Var, *Source.Compute->Body))))
      continue;
    Diags.warning(
        Inside.Store->Loc,
        "the value that this gives '" + Var->Name +
            "' is lost, since a scalar in no clause is firstprivate and the host keeps its "
            "own; name it in a " +
            (Source.Kind == ConstructKind::Serial ? "" : "'reduction' or ") + "'copy' clause");
    if (Own.NextUse)
      Diags.note(*Own.NextUse, "this gets the value from before the region");
  }
}

} // namespace gangway
