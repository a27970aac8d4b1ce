#include "Plan/Plan.h"

#include "IR/Walk.h"
#include "Plan/Data/Data.h"
#include "Plan/Data/GlobalAliases.h"
#include "Plan/Data/Indirection.h"
#include "Plan/Optimize/Candidates.h"
#include "Plan/Optimize/Histograms.h"
#include "Plan/Schedule/Kernels.h"
#include "Plan/Schedule/Scheduler.h"

namespace gangway {

using namespace ir;

namespace {

/// Notes what the construct's clauses imply for each captured variable, and returns those whose
/// host value is the one that kernels see.
VariableSet describeCaptures(const Construct &Construct, LoopContext &Context) {
  const Region &Region = *Construct.Compute;
  VariableSet ByValue;
  for (const Capture &Each : Region.Captures) {
    const Variable &Var = *Each.Var;
    bool IsFirstprivate = findItem(Region.Firstprivates, Var);
    if (IsFirstprivate || findItem(Region.Privates, Var) || findItem(Region.Reductions, Var)) {
      Context.GangOwned.insert(&Var);
      Context.Unaliased.insert(&Var);
      if (IsFirstprivate && Var.Ty->isScalar())
        ByValue.insert(&Var);
    } else if (Var.Ty->IsClosure) {
      ByValue.insert(&Var);
    } else if (Var.Ty->isScalar() && isInDataClause(Construct, Each)) {
      Context.LiveOut.insert(&Var);
    } else if (Var.Ty->isScalar()) {
      ByValue.insert(&Var);
      Context.Unaliased.insert(&Var);
      if (Construct.Kind == ConstructKind::Kernels && Each.LiveAfter && !Each.VisibleDeviceptr)
        Context.LiveOut.insert(&Var);
    }
  }
  return ByValue;
}

/// A reduction of a bare pointer works only as a tally, which needs no length.
void checkReductionsHaveLengths(const Schedule &Loops, llvm::ArrayRef<GangReduction> OfGangs,
                                Diagnostics &Diags) {
  std::vector<const PrivateItem *> Items;
  for (const GangReduction &Each : OfGangs)
    Items.push_back(&Each.Reduction.Item);
  for (const auto &[Statement, Loop] : Loops.Loops)
    for (const ReductionPlan &Each : Loop.Reductions)
      Items.push_back(&Each.Item);
  for (const PrivateItem *Item : Items)
    if (Item->Object->Ty->isPointer() && !Item->Length)
      return Diags.error(Item->Loc, "cannot reduce the pointer '" + Item->Text +
                                        "'; for its elements, write '" + Item->Text +
                                        "[0:length]'");
}

void planRegion(LoopContext Context, llvm::StringSet<> &KernelNames, RegionPlan &Plan) {
  const Region &Region = *Context.Construct->Compute;
  const Uses &All = Context.Use.ofFinal(*Region.Body);
  Context.Written = All.Written;
  Context.SharedGlobals = findGlobalAliases(Context.M, Region, All);
  SectionAnalysis Sections(Context.M, Context.Use, Region);
  Context.Sections = &Sections;
  HostValues Host(Context.M, Region, All, describeCaptures(*Context.Construct, Context));
  Plan.Construct = Context.Construct;

  unsigned Errors = Context.Diags.errorCount();
  checkLevels(Context, Level::Gang);
  if (Context.Diags.errorCount() != Errors)
    return;
  LoopClassifier Loops(Context);
  planKernels(Loops, Host, KernelNames, Plan);
  planData(Context, Host, Plan);
  planIndirection(Context, All, Plan);
  warnOfPrivateGlobals(Context, Plan);
  for (KernelPlan &Kernel : Plan.Kernels)
    planHistograms(Context, Plan, Kernel);
  for (const KernelPlan &Kernel : Plan.Kernels)
    if (Kernel.Purpose.empty())
      checkReductionsHaveLengths(Kernel.Loops, Kernel.Reductions, Context.Diags);
  tuneKernels(Context, Host, KernelNames, Plan);
}

RoutinePlan planRoutine(LoopContext Context, Function &Routine) {
  Context.Unaliased.insert_range(Routine.Parameters);
  checkLevels(Context, Routine.Parallelism);
  LoopClassifier Loops(Context);
  return {&Routine, scheduleLoops(Loops, *Routine.Body,
                                  {.Outermost = Routine.Parallelism, .AllowsConditions = false})};
}

bool needsPlan(const Function &Routine) {
  return Routine.Body && (Routine.Parallelism != Level::Seq ||
                          anyStmt(*Routine.Body, [](const Stmt &S) { return S.Acc != nullptr; }) ||
                          anyExpr(*Routine.Body, [](const Expr &E) {
                            return E.Kind == ExprKind::Call && E.Callee->Parallelism != Level::Seq;
                          }));
}

} // namespace

ModulePlan planModule(Module &M, const TranslationOptions &Options, Diagnostics &Diags) {
  ModulePlan Plan;
  UseAnalysis Use(M);
  llvm::StringSet<> KernelNames;
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      if (Instance.Compute && Instance.Compute->Body) {
        RegionPlan &Region = Plan.Regions.emplace_back();
        planRegion({M, Use, Options, Diags, *Instance.Compute->Body, &Instance}, KernelNames,
                   Region);
        Plan.RegionOf[&Instance] = &Region;
      }
  for (Function *Routine : M.Functions)
    if (needsPlan(*Routine))
      Plan.Routines.push_back(planRoutine({M, Use, Options, Diags, *Routine->Body}, *Routine));
  for (const RoutinePlan &Routine : Plan.Routines)
    checkReductionsHaveLengths(Routine.Loops, {}, Diags);
  return Plan;
}

std::vector<const Variable *> keptOnHost(const Construct &Construct, const ModulePlan &Plan) {
  const RegionPlan *Region = Plan.RegionOf.lookup(&Construct);
  return Region ? Region->KeptOnHost : std::vector<const Variable *>();
}

} // namespace gangway
