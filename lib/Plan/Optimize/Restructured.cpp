#include "Plan/Optimize/Restructured.h"

#include "Loops/Loops.h"
#include "Plan/Optimize/Alternatives.h"
#include "Plan/Schedule/Kernels.h"

namespace gangway {

using namespace ir;

namespace {

std::optional<Restructuring> restructure(const LoopContext &Context, const AliasFacts &Facts,
                                         const HostValues &Host) {
  const TranslationOptions &Options = Context.Options;
  const Region &Region = *Context.Construct->Compute;
  const bool IsKernels = Context.is(ConstructKind::Kernels);
  // The host's gangs run the user's own text, so they could not follow a plan for other loops.
  if (!Options.hasDeviceCode() || Options.hostRunsGangs() || Context.is(ConstructKind::Serial))
    return std::nullopt;
  return restructureNests(
      Context.M, {.Body = Context.Scope,
                  .IsKernels = IsKernels,
                  .MayParallelize = IsKernels || Options.AutoParallelize,
                  .KeepsSizes = Options.ExactSizes,
                  .MayReorder = Options.allows(Optimization::Reordering),
                  .HasGangState = !Region.Reductions.empty() || !Region.NumGangs.empty() ||
                                  llvm::any_of(Context.GangOwned,
                                               [&](const Variable *Var) {
                                                 return !Var->Ty->isScalar() ||
                                                        Var->Ty->isPointer();
                                               }),
                  .Facts = Facts,
                  .SharedGlobals = Context.SharedGlobals,
                  .LiveOut = Context.LiveOut,
                  .Aliased = Context.Aliased,
                  .IsTestable = [&](const Expr &Value) { return Host.current(Value) != nullptr; }});
}

/// Puts Plan's steps in a branch that tests Guard, and all that their schedules assume.
void guardSteps(LaunchConditions Guard, RegionPlan &Plan) {
  for (const KernelPlan &Kernel : Plan.Kernels)
    Guard.add(Kernel.Loops.Conditions);
  Step Choice{.What = Step::Kind::Branch, .Guard = std::move(Guard), .Body = std::move(Plan.Steps)};
  Plan.Steps = {std::move(Choice)};
}

} // namespace

std::unique_ptr<AliasOracle> planSteps(const LoopContext &Context, const AliasFacts &Facts,
                                       HostValues &Host, RegionPlan &Plan) {
  const std::optional<Restructuring> Better = restructure(Context, Facts, Host);
  LoopContext Usual = Context;
  std::unique_ptr<AliasOracle> Aliases;
  BodyRequest Request;
  if (Better) {
    Usual.Scope = Better->Body;
    Usual.Written.insert_range(Context.Use.ofFinal(*Better->Body).Written);
    Aliases = std::make_unique<AliasOracle>(Context.Use, *Better->Body, Facts);
    Usual.Aliases = Aliases.get();
    Request.IsSequence = Better->IsSequence;
    Request.Holding.add({Better->Conditions.MustNotOverlap, Better->Conditions.Assumptions});
    Request.Holding.Pure = Better->Pure;
    for (const Expr *&Assumption : Request.Holding.Assumptions)
      Assumption = Host.current(*Assumption);
    Request.HasFallback = !Request.Holding.empty();
    for (const auto &[Where, Text, Reason] : Better->Notes)
      Plan.Restructurings.push_back({Remark::Kind::Schedule, Where.Line, Text, Reason});
  }
  LoopClassifier Loops(Usual);
  const unsigned Errors = Context.Diags.errorCount();
  Plan.Steps = planKernels(Loops, Host, Request, Plan);
  addAlternativeSchedules(Loops, Host, Plan);
  if (!Request.HasFallback || Context.Diags.errorCount() != Errors)
    return Aliases;

  guardSteps(Request.Holding, Plan);
  const LaunchConditions Guard = Plan.Steps.front().Guard;
  OnlyErrors Quiet(Context.Diags);
  const LoopContext Written = Context.reportingTo(Quiet);
  LoopClassifier AsWritten(Written);
  Plan.Steps.front().Else = planKernels(
      AsWritten, Host,
      {.Failed = Guard,
       .Purpose = Guard.MustNotOverlap.empty() || !Guard.Pure.empty() ? "iterations may conflict"
                                                                      : "arrays overlap"},
      Plan);
  return Aliases;
}

void planGuardedSteps(const LoopContext &Context, LaunchConditions Guard, HostValues &Host,
                      RegionPlan &Plan) {
  for (const Expr *&Assumption : Guard.Assumptions)
    Assumption = Host.current(*Assumption);
  LoopClassifier Loops(Context);
  Plan.Steps = planKernels(Loops, Host, {.Holding = Guard, .HasFallback = true}, Plan);
  guardSteps(Guard, Plan);
}

} // namespace gangway
