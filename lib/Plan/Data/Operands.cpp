#include "Plan/Data/Operands.h"

#include "IR/Effects.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

void addOperands(const RegionPlan &Plan, const Expr *Value, std::vector<const Expr *> &Operands) {
  if (!Value)
    return;
  forEachExpr(*Value, [&](const Expr &Node) {
    if (Node.Kind != ExprKind::Load || Node.Ty->isPointer())
      return;
    const Expr &Object = Node.operand();
    const auto IsSame = [&](const Expr *Old) { return equal(*Old, Object); };
    if (!isInMemory(Object) && mayDifferOnDevice(Plan, containingVariable(Object)) &&
        llvm::none_of(Operands, IsSame))
      Operands.push_back(&Object);
  });
}

} // namespace

bool mayDifferOnDevice(const RegionPlan &Plan, const Variable *Var) {
  const VariablePlan Own = Plan.Variables.lookup(Var);
  if (!Own.Item || !Own.Source)
    return false;
  const ItemPlan &Item = Plan.Items[*Own.Item];
  if (Item.Clause && Item.Clause->Modifiers.AlwaysIn)
    return false;
  return Own.Mode == Passing::Mapped || Own.Mode == Passing::Result ||
         (Own.Mode == Passing::Value && Item.PrefersDevice);
}

void planOperands(Module &M, RegionPlan &Plan) {
  for (const ItemPlan &Item : Plan.Items)
    if (Item.IsInferred)
      for (const Expr *Each : {Item.Lower, Item.Length, Item.Holds})
        addOperands(Plan, Each, Plan.SectionOperands);
  for (const Step *Launch : launchesIn(Plan.Steps))
    for (const Variant &Each : Launch->Variants) {
      for (const Expr *Assumption : Each.Conditions.Assumptions)
        addOperands(Plan, Assumption, Plan.ConditionOperands);
      for (const Variable *Flag : Each.Conditions.Flags)
        addOperands(Plan, Builder(M).load(Flag), Plan.ConditionOperands);
    }
  // By then the launcher has the value of each scalar that travels as an argument.
  llvm::erase_if(Plan.ConditionOperands, [&](const Expr *Object) {
    return Object->Var && Plan.Variables.lookup(Object->Var).Mode == Passing::Value;
  });
}

} // namespace gangway
