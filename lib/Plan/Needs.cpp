#include "Plan/Needs.h"

#include "IR/Walk.h"
#include "Plan/Data.h"

namespace gangway {

using namespace ir;

namespace {

bool names(const Expr *Value, const Variable &Var) {
  return Value && anyExpr(*Value, [&](const Expr &E) { return E.Var == &Var; });
}

/// Whether Var is needed to find the item or its bounds.
bool sizes(const PrivateItem &Item, const Variable &Var) {
  return names(Item.Lower, Var) || names(Item.Length, Var) ||
         (!plainVariable(*Item.Object) && names(Item.Object, Var));
}

bool isInLoopSizes(const Variable &Var, const Stmt &Loop) {
  const LoopClauses *Acc = Loop.Acc;
  return Acc && (names(Acc->GangChunk, Var) ||
                 llvm::any_of(Acc->Tile, [&](const Expr *Size) { return names(Size, Var); }) ||
                 llvm::any_of(llvm::concat<const PrivateItem>(Acc->Privates, Acc->Reductions),
                              [&](const PrivateItem &Item) { return sizes(Item, Var); }));
}

bool isInClauses(const Region &Region, const Variable &Var) {
  return llvm::any_of(llvm::concat<const PrivateItem>(Region.Privates, Region.Firstprivates,
                                                      Region.Reductions),
                      [&](const PrivateItem &Item) { return sizes(Item, Var); }) ||
         anyStmt(*Region.Body, [&](const Stmt &S) {
           return isInLoopSizes(Var, S) || (S.Acc && findItem(S.Acc->Reductions, Var));
         });
}

bool isInSteps(const Variable &Var, llvm::ArrayRef<Step> Steps) {
  return llvm::any_of(Steps, [&](const Step &Each) {
    return names(Each.Condition, Var) || isInSteps(Var, Each.Body) || isInSteps(Var, Each.Else) ||
           (Each.Shape && (names(Each.Shape->First, Var) || names(Each.Shape->TripCount, Var)));
  });
}

bool isMentionedOutsideReductions(const Expr &Object, const Stmt &Code, const Schedule &Loops) {
  const Variable &Var = *Object.Var;
  auto Names = [&](const Expr *Part) { return names(Part, Var); };
  if (llvm::any_of(expressionsOf(Code), Names) || isInLoopSizes(Var, Code))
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

} // namespace

const ReductionPlan *resultIn(const LoopContext &Context, const RegionPlan &Plan,
                              const Variable &Var) {
  const Expr &Object = *Builder(Context.M).variable(&Var);
  for (const KernelPlan &Kernel : Plan.Kernels) {
    for (const GangReduction &Each : Kernel.Reductions)
      if (plainVariable(*Each.Reduction.Item.Object) == &Var)
        return &Each.Reduction;
    if (Context.GangOwned.contains(&Var))
      continue;
    for (const auto &[Statement, Loop] : Kernel.Loops.Loops) {
      if (llvm::any_of(Loop.Privates,
                       [&](const PrivatePlan &P) { return plainVariable(*P.Item.Object) == &Var; }))
        break;
      const ReductionPlan *Found = findReduction(Loop.Reductions, Object);
      if (Found && Statement->Acc && !Kernel.Loops.usesGangs())
        return Found;
    }
  }
  return nullptr;
}

bool isOnlyResult(Module &M, const RegionPlan &Plan, const Variable &Var) {
  if (!Var.Ty->isScalar() || Var.Ty->Size > 16 || Plan.Steps.size() != 1 ||
      Plan.Steps.front().What != Step::Kind::Launch)
    return false;
  return llvm::all_of(Plan.Kernels, [&](const KernelPlan &Kernel) {
    auto IsOfVar = [&](const GangReduction &Each) {
      return plainVariable(*Each.Reduction.Item.Object) == &Var;
    };
    if (Kernel.OnlyPrepares && !touchesOuterCopy(Var, *Kernel.Body))
      return true;
    if (llvm::count_if(Kernel.Reductions, IsOfVar) != 1)
      return false;
    return llvm::find_if(Kernel.Reductions, IsOfVar)->OfConstruct ||
           !isMentionedOutsideReductions(*Builder(M).variable(&Var), *Kernel.Body, Kernel.Loops);
  });
}

bool isNeeded(const LoopContext &Context, const RegionPlan &Plan, const Variable &Var) {
  return isInClauses(*Plan.Construct->Compute, Var) || resultIn(Context, Plan, Var) ||
         llvm::any_of(
             Plan.Kernels,
             [&](const KernelPlan &Kernel) { return touchesOuterCopy(Var, *Kernel.Body); }) ||
         llvm::any_of(Plan.Variables,
                      [&](const auto &Entry) { return names(Entry.second.Definition, Var); }) ||
         isInSteps(Var, Plan.Steps);
}

} // namespace gangway
