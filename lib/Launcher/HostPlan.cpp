#include "Launcher/HostPlan.h"
#include "IR/Walk.h"
#include "Launcher/StoredPointers.h"

namespace gangway {

using namespace ir;

namespace {

void findKeptCounters(const Schedule &Loops, HostPlan &Result) {
  for (const auto &[Statement, Loop] : Loops.Loops)
    if (Statement->Acc && !Loop.isPartitioned() &&
        llvm::none_of(Loop.Privates, [](const PrivatePlan &Each) { return Each.Inferred; }))
      Result.KeepCounters.insert(Statement->Loc.Handle);
}

/// Whether the order in which threads reach an atomic construct can show in the results.
bool showsOrder(const Stmt &Code, llvm::SmallPtrSetImpl<const Function *> &Seen) {
  return anyStmt(Code, [&](const Stmt &Each) {
    return llvm::any_of(expressionsOf(Each), [&](const Expr *Root) {
      return anyExpr(*Root, [&](const Expr &E) {
        if (E.Kind == ExprKind::Atomic)
          return &E != Root || Each.Kind != StmtKind::Evaluate || E.Op == Operator::None ||
                 E.Reversed;
        return E.Callee && E.Callee->Body && Seen.insert(E.Callee).second &&
               showsOrder(*E.Callee->Body, Seen);
      });
    });
  });
}

void planComparison(const Module &M, UseAnalysis &Use, const Stmt &Body, HostRegion &Result) {
  const Uses All = Use.of(Body);
  Result.Prints = All.Prints;
  Result.CallsUnseen = All.CallsUnseen;
  for (const Global &Each : M.Globals) {
    if (Each.Mode != Global::Kind::Resident && All.mentions(Each.Var))
      Result.Globals.push_back(&Each);
    else if (!Each.IsConst && All.mentions(Each.Var))
      Result.WhyIncomparable = "the device has its own static variable '" + Each.Var->Name + "'";
  }
  if (All.UsesHeap)
    Result.WhyIncomparable = "it uses the device's heap";
  if (llvm::SmallPtrSet<const Function *, 8> Seen; showsOrder(Body, Seen))
    Result.WhyIncomparable = "its results depend on the order of atomic constructs";
}

} // namespace

HostPlan planHost(const Module &M, const ModulePlan &Plan, const TranslationOptions &Options) {
  HostPlan Result(Plan);
  UseAnalysis Use(M);
  for (const RegionPlan &Region : Plan.Regions) {
    HostRegion &Own = Result.Regions[Region.Construct];
    if (Options.hasDeviceCode() && Options.mayDropWaits())
      Own.PointerTest = storedPointersLeadToDevice(M, Region);
    if (Options.hostRunsGangs())
      Own.Gangs = planTeams(planOfGangs(Region));
    if (Options.comparesResults())
      planComparison(M, Use, *Region.Construct->Compute->Body, Own);
    for (const KernelPlan &Kernel : Region.Kernels)
      if (Kernel.Purpose.empty())
        findKeptCounters(Kernel.Loops, Result);
  }
  for (const RoutinePlan &Routine : Plan.Routines) {
    findKeptCounters(Routine.Loops, Result);
    for (const auto &[Statement, Loop] : Routine.Loops.Loops)
      if (Statement->Acc && !Loop.Gang)
        Result.UnsharedLoops.insert(Statement->Acc->Origin);
    if (Options.hostRunsGangs())
      llvm::append_range(Result.RoutineLoops, sharedLoopsOf(Routine));
  }
  return Result;
}

} // namespace gangway
