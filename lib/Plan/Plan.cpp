#include "Plan/Plan.h"

#include "IR/Walk.h"
#include "Plan/Data/Captures.h"
#include "Plan/Data/Data.h"
#include "Plan/Data/GlobalAliases.h"
#include "Plan/Data/Indirection.h"
#include "Plan/Data/Operands.h"
#include "Plan/Data/Parts.h"
#include "Plan/Data/Pointers.h"
#include "Plan/Host/Fusion.h"
#include "Plan/Optimize/Candidates.h"
#include "Plan/Optimize/Restructured.h"
#include "Plan/Schedule/Kernels.h"
#include "Plan/Schedule/Scheduler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace gangway {

using namespace ir;

namespace {

/// A reduction of a bare pointer works only as a private histogram, which needs no length.
void checkReductionsHaveLengths(const Schedule &Loops, llvm::ArrayRef<GangReduction> OfGangs,
                                const Candidate &Chosen, Diagnostics &Diags) {
  std::vector<const PrivateItem *> Items;
  for (const GangReduction &Each : OfGangs)
    Items.push_back(&Each.Reduction.Item);
  for (const auto &[Statement, Loop] : Loops.Loops)
    for (const ReductionPlan &Each : Loop.Reductions)
      Items.push_back(&Each.Item);
  for (const PrivateItem *Item : Items)
    if (Item->Object->Ty->isPointer() && !Item->Length && !Chosen.replaces(*Item))
      return Diags.error(Item->Loc, "cannot reduce the pointer '" + Item->Text +
                                        "'; for its elements, write '" + Item->Text +
                                        "[0:length]'");
}

bool needsPlan(const Function &Routine) {
  return Routine.Body && (Routine.Parallelism != Level::Seq ||
                          anyStmt(*Routine.Body, [](const Stmt &S) { return S.Acc != nullptr; }) ||
                          anyExpr(*Routine.Body, [](const Expr &E) {
                            return E.Kind == ExprKind::Call && E.Callee->Parallelism != Level::Seq;
                          }));
}

/// Counts errors, for code that the user has not written and can do without.
class Unreported : public Diagnostics {
public:
  void error(const Location &, const llvm::Twine &) override { ++Errors; }
  void warning(const Location &, const llvm::Twine &) override {}
  void note(const Location &, const llvm::Twine &) override {}
  unsigned errorCount() const override { return Errors; }

private:
  unsigned Errors = 0;
};

class ModulePlanner {
public:
  ModulePlanner(Module &Source, const TranslationOptions &Given, Diagnostics &Reported)
      : M(Source), Options(Given), Diags(Reported), Use(Source) {}

  ModulePlan Plan;

  /// See Data/Captures.h for why a region may get two plans.
  void planRegion(const Construct &Source) {
    const Stmt &Body = *Source.Compute->Body;
    RegionPlan &Usual = Plan.Regions.emplace_back();
    Plan.RegionOf[&Source] = &Usual;
    AliasFacts Facts = aliasFactsOf(Source);
    const AliasOracle Cautious(Use, Body, Facts);
    if (Options.hasDeviceCode())
      Usual.Lone = findLoneVariables(Source, Cautious, Use.ofFinal(Body));
    if (Usual.Lone.empty())
      return planWith({M, Use, Options, Diags, &Body, &Source, &Cautious}, Facts, "", Usual);

    for (const LoneVariable &Each : Usual.Lone)
      Facts.Unaliased.insert(Each.Source->Var);
    const AliasOracle Hopeful(Use, Body, Facts);
    const unsigned Errors = Diags.errorCount();
    planWith({M, Use, Options, Diags, &Body, &Source, &Hopeful}, Facts, "", Usual);
    if (Diags.errorCount() != Errors)
      return;
    OnlyErrors Quiet(Diags);
    TranslationOptions Plain = Options;
    Plain.Unroll = false;
    Plain.Disabled.insert(
        {Optimization::SplitReduction, Optimization::InnerLanes, Optimization::Reordering});
    const std::string Purpose =
        (Usual.Lone.size() == 1 ? "'" + Usual.Lone.front().Source->Var->Name + "'" : "a variable") +
        " has another name";
    RegionPlan &Second = Plan.CautiousRegions.emplace_back();
    LoopContext Context{M, Use, Plain, Quiet, &Body, &Source, &Cautious};
    for (const ItemPlan &Each : Usual.Items)
      if (Each.IsInferred)
        Context.UsuallyBounded.insert(Each.Object->Var);
    planWith(Context, aliasFactsOf(Source), Purpose, Second);
    Usual.Cautious = &Second;
  }

  bool planFused(FusionPlan &Fusion, const LaunchConditions &Needed) {
    const Construct &Source = Fusion.Source;
    const Stmt &Body = *Source.Compute->Body;
    const AliasFacts Facts = aliasFactsOf(Source);
    const AliasOracle Aliases(Use, Body, Facts);
    TranslationOptions Own = Options;
    Own.AutoParallelize = false;
    Unreported Faults;
    planWith({M, Use, Own, Faults, &Body, &Source, &Aliases}, Facts, "", Fusion.Fused, &Needed);
    return Faults.errorCount() == 0 && !Fusion.Fused.Steps.empty();
  }

  void planRoutine(Function &Routine) {
    const AliasOracle Aliases(Use, *Routine.Body, factsOf(Routine));
    const LoopContext Context{M, Use, Options, Diags, Routine.Body, nullptr, &Aliases};
    checkLevels(Context, Routine.Parallelism);
    LoopClassifier Loops(Context);
    Schedule Chosen = scheduleLoops(Loops, *Routine.Body,
                                    {.Outermost = Routine.Parallelism, .AllowsConditions = false});
    Candidate Parameters = chooseCandidate(Context, Chosen);
    checkReductionsHaveLengths(Chosen, {}, Parameters, Diags);
    Plan.Routines.push_back({&Routine, std::move(Chosen), std::move(Parameters)});
  }

private:
  /// Purpose is as in KernelPlan, for all of the kernels. OfFusion is what a fused region assumes.
  void planWith(LoopContext Context, const AliasFacts &Facts, llvm::StringRef Purpose,
                RegionPlan &Result, const LaunchConditions *OfFusion = nullptr) {
    const Region &Region = *Context.Construct->Compute;
    const Uses &All = Use.ofFinal(*Region.Body);
    Context.SharedGlobals = findGlobalAliases(M, Region, All);
    SectionAnalysis Sections(M, Use, *Context.Aliases, Region);
    Context.Sections = &Sections;
    VariableSet ByValue = describeCaptures(Context);
    HostValues Host(M, Region, All, std::move(ByValue), Context.Aliased);
    Result.Construct = Context.Construct;

    const unsigned Errors = Diags.errorCount();
    checkLevels(Context, Level::Gang);
    if (Diags.errorCount() != Errors)
      return;
    std::unique_ptr<AliasOracle> OfRestructured;
    if (OfFusion && !isTestable(Host, *OfFusion))
      return;
    if (OfFusion)
      planGuardedSteps(Context, *OfFusion, Host, Result);
    else
      OfRestructured = planSteps(Context, Facts, Host, Result);
    planData(Context, Host, Result);
    planIndirection(Context, All, Result);
    if (!OfFusion && Context.Options.hasDeviceCode())
      planParts(Context, All, Result);
    warnOfPrivateGlobals(Context, Result);
    chooseCandidates(Context, Host, Result);
    planReaches(Context, Host, Result);
    planOperands(M, Result);
    for (const KernelVersion *Kernel : kernelsOf(Result))
      if (Kernel->Purpose.empty())
        checkReductionsHaveLengths(Kernel->Plain->Loops, Kernel->Plain->Reductions,
                                   Kernel->Parameters, Diags);
    nameKernels(Purpose, Result);
  }

  void nameKernels(llvm::StringRef Purpose, RegionPlan &Region) {
    std::string Function;
    llvm::copy_if(Region.Construct->Function, std::back_inserter(Function),
                  [](char Letter) { return llvm::isAlnum(Letter) || Letter == '_'; });
    if (Function.empty() || llvm::isDigit(Function.front()))
      Function.insert(0, "region");
    for (KernelVersion *Kernel : kernelsOf(Region)) {
      const std::string Stem = Function + "_" + std::to_string(Kernel->Plain->Loc.Line) + "_gpu";
      Kernel->Name = Stem;
      for (unsigned Suffix = 2; !KernelNames.insert(Kernel->Name).second; ++Suffix)
        Kernel->Name = Stem + "_" + std::to_string(Suffix);
      if (!Purpose.empty())
        Kernel->Purpose =
            Purpose.str() + (Kernel->Purpose.empty() ? "" : " and " + Kernel->Purpose);
    }
  }

  Module &M;
  const TranslationOptions &Options;
  Diagnostics &Diags;
  UseAnalysis Use;
  llvm::StringSet<> KernelNames;
};

} // namespace

ModulePlan planModule(Module &M, const HostCode *Code, const TranslationOptions &Options,
                      Diagnostics &Diags) {
  ModulePlanner Planner(M, Options, Diags);
  Planner.Plan.Sentinel = M.sentinel();
  for (const Site &Each : M.Sites)
    for (const Construct &Instance : Each.Instances)
      if (Instance.Compute && Instance.Compute->Body)
        Planner.planRegion(Instance);
  if (Code && Options.allows(Optimization::RegionFusion) && Diags.errorCount() == 0)
    planFusions(M, *Code, std::bind_front(&ModulePlanner::planFused, &Planner), Planner.Plan);
  for (Function *Routine : M.Functions)
    if (needsPlan(*Routine))
      Planner.planRoutine(*Routine);
  return std::move(Planner.Plan);
}

std::vector<const Variable *> keptOnHost(const Construct &Construct, const ModulePlan &Plan) {
  const RegionPlan *Region = Plan.RegionOf.lookup(&Construct);
  return Region ? Region->KeptOnHost : std::vector<const Variable *>();
}

} // namespace gangway
