#include "Analysis/Memory/OtherNames.h"

#include "Analysis/Memory/AliasRules.h"
#include "Analysis/Memory/Paths.h"
#include "IR/Builder.h"
#include "IR/Walk.h"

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

} // namespace

OtherNames findOtherNames(const AliasOracle &Aliases, const Uses &All, const Capture &Variable) {
  const AliasOracle::Rules &Known = Aliases.rules();
  const ir::Variable &Var = *Variable.Var;
  OtherNames Found;
  for (const Reference &Each : Aliases.otherNamesOf(Var)) {
    const Place &Where = Each.Where;
    const ir::Variable *Root = Where.Root;
    const bool IsCaptured = Root && !Known.M.findGlobal(Root);
    if (Root && Where.Hops == 0 && Root->Identity && Root->Identity == Var.Identity)
      Found.IsNamedByCallee = true;
    else if (IsCaptured && (Where.Hops == 0 || Known.describe(Where).IsTestable))
      Found.Variables.insert(Root);
    else if (IsCaptured && Where.Hops == 1 && Root->Ty->isRecord() && !Known.redirects())
      Found.Members.insert({Root, Where.Via});
    else
      Found.HasUnseenPointers = true;
  }
  // A routine of another file may write only to a global that a declare directive names.
  Found.IsNamedByCallee |= Var.Identity && All.CallsUnseen && !Found.empty() &&
                           (Variable.VisibleClause || All.Stored.contains(&Var));
  return Found;
}

AliasAnswer mayHaveOtherName(Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                             const Expr &Object, const LoopInScope &Where) {
  const auto &[Loop, Scope, Aliased] = Where;
  if (Object.Kind == ExprKind::Variable) {
    const Variable &Var = *Object.Var;
    const bool HasPointers =
        Aliased.contains(&Var) ||
        (Use.ofFinal(Scope).AddressTaken.contains(&Var) && takesAddressOutside(Scope, Loop, Var));
    return HasPointers ? Aliases.mayReachItselfOtherwise(Var, *Loop.Body) : AliasAnswer::no();
  }
  const Builder B(M);
  const Expr *Copy = B.variable(B.temporary("copy", Object.Ty));
  Stmt *Rest = clone(M, *Loop.Body);
  rewrite(M, *Rest, [&](const Expr &Node) {
    return equal(Node, Object) || areSiblings(Object, Node) ? Copy : nullptr;
  });
  return Aliases.mayConflict({.Writes = Aliases.referencesTo(Object)}, Aliases.footprintOf(*Rest));
}

} // namespace gangway
