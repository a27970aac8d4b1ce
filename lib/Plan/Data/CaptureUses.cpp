#include "Plan/Data/CaptureUses.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

void addNamed(const Expr *Value, VariableSet &Found) {
  if (Value)
    forEachExpr(*Value, [&](const Expr &E) { Found.insert(E.Var); });
}

/// What is needed to find the item or its bounds.
void addSizes(const PrivateItem &Item, VariableSet &Found) {
  for (const Expr *Part :
       {Item.Lower, Item.Length, plainVariable(*Item.Object) ? nullptr : Item.Object})
    addNamed(Part, Found);
}

void addSizes(const LoopClauses &Acc, VariableSet &Found) {
  addNamed(Acc.GangChunk, Found);
  for (const Expr *Size : Acc.Tile)
    addNamed(Size, Found);
  for (const PrivateItem &Item : llvm::concat<const PrivateItem>(Acc.Privates, Acc.Reductions))
    addSizes(Item, Found);
}

void addSteps(llvm::ArrayRef<Step> Steps, VariableSet &Found) {
  for (const Step &Each : Steps) {
    addNamed(Each.Condition, Found);
    if (Each.Shape) {
      addNamed(Each.Shape->First, Found);
      addNamed(Each.Shape->TripCount, Found);
    }
    addSteps(Each.Body, Found);
    addSteps(Each.Else, Found);
  }
}

} // namespace

CaptureUses::CaptureUses(const LoopContext &Within, const RegionPlan &Planned)
    : Context(Within), Plan(Planned) {
  for (const KernelPlan &Kernel : Plan.Kernels) {
    findResults(Kernel);
    forEachStmt(*Kernel.Body, [&](const Stmt &Each) {
      if (Each.Acc)
        addSizes(*Each.Acc, InLoopSizes[&Each]);
    });
  }
  findInClauses();
  addSteps(Plan.Steps, InLauncher);
  for (const VariablePlan &Each : llvm::make_second_range(Plan.Variables))
    addNamed(Each.Definition, InLauncher);
}

void CaptureUses::findResults(const KernelPlan &Kernel) {
  for (const GangReduction &Each : Kernel.Reductions)
    Results.try_emplace(plainVariable(*Each.Reduction.Item.Object), &Each.Reduction);
  if (Kernel.Loops.usesGangs())
    return;
  VariableSet Hidden;
  for (const auto &[Statement, Loop] : Kernel.Loops.Loops) {
    for (const PrivatePlan &Each : Loop.Privates)
      Hidden.insert(plainVariable(*Each.Item.Object));
    for (const ReductionPlan &Each :
         llvm::concat<const ReductionPlan>(Loop.Reductions, Loop.SerialReductions))
      if (const Variable *Var = plainVariable(*Each.Item.Object);
          Statement->Acc && !Hidden.contains(Var) && !Context.GangOwned.contains(Var))
        Results.try_emplace(Var, &Each);
  }
}

void CaptureUses::findInClauses() {
  const Region &Region = *Plan.Construct->Compute;
  for (const PrivateItem &Item :
       llvm::concat<const PrivateItem>(Region.Privates, Region.Firstprivates, Region.Reductions))
    addSizes(Item, InLauncher);
  forEachStmt(*Region.Body, [&](const Stmt &Each) {
    if (!Each.Acc)
      return;
    addSizes(*Each.Acc, InLauncher);
    for (const PrivateItem &Item : Each.Acc->Reductions)
      InLauncher.insert(plainVariable(*Item.Object));
  });
}

bool CaptureUses::isMentionedOutsideReductions(const Expr &Object, const Stmt &Code,
                                               const Schedule &Loops) const {
  const Variable &Var = *Object.Var;
  auto Names = [&](const Expr *Part) { return names(*Part, Var); };
  if (llvm::any_of(expressionsOf(Code), Names) ||
      (Code.Acc && InLoopSizes.at(&Code).contains(&Var)))
    return true;
  if (auto Found = Loops.Loops.find(&Code); Found != Loops.Loops.end())
    if (const ReductionPlan *Own = findReduction(Found->second.Reductions, Object))
      return !Own->AcrossGangs || llvm::any_of(Found->second.Nest, [&](const NestedLoop &Member) {
        return Names(Member.Shape.First) || Names(Member.Shape.TripCount);
      });
  return llvm::any_of(childrenOf(Code), [&](const Stmt *Child) {
    return isMentionedOutsideReductions(Object, *Child, Loops);
  });
}

bool CaptureUses::isOnlyResult(const Variable &Var) const {
  if (!Var.Ty->isScalar() || Var.Ty->Size > 16 || Plan.Steps.size() != 1 ||
      Plan.Steps.front().What != Step::Kind::Launch)
    return false;
  return llvm::all_of(Plan.Kernels, [&](const KernelPlan &Kernel) {
    auto IsOfVar = [&](const GangReduction &Each) {
      return plainVariable(*Each.Reduction.Item.Object) == &Var;
    };
    if (Kernel.OnlyPrepares && !touchesOuterCopy(Context.Use, Var, *Kernel.Body))
      return true;
    if (llvm::count_if(Kernel.Reductions, IsOfVar) != 1)
      return false;
    return llvm::find_if(Kernel.Reductions, IsOfVar)->OfConstruct ||
           !isMentionedOutsideReductions(*Builder(Context.M).variable(&Var), *Kernel.Body,
                                         Kernel.Loops);
  });
}

bool CaptureUses::isNeeded(const Variable &Var) const {
  return InLauncher.contains(&Var) || resultIn(Var) ||
         llvm::any_of(Plan.Kernels, [&](const KernelPlan &Kernel) {
           return touchesOuterCopy(Context.Use, Var, *Kernel.Body);
         });
}

} // namespace gangway
