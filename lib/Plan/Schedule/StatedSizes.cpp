#include "Plan/Schedule/StatedSizes.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/Nests.h"

namespace gangway {

using namespace ir;

namespace {

/// One gang is never a guess at the hardware: it is how programs ask for order.
bool asksForCertainGangs(const Region &Region, const Stmt &Body) {
  return Region.NumGangs.size() > 1 ||
         (!Region.NumGangs.empty() && Region.NumGangs.front().Constant == 1) ||
         anyStmt(Body, [](const Stmt &Each) {
           const LoopClauses *Acc = Each.Acc;
           return Acc && (Acc->GangDimension > 1 || hasStaticSchedule(*Acc) ||
                          (Acc->NumGangs && constantValue(*Acc->NumGangs) == 1));
         });
}

bool canTellSizesIn(LoopClassifier &Loops, const Stmt &Loop) {
  const LoopContext &Context = Loops.Context;
  const Region &Region = *Context.Construct->Compute;
  if (!Loops.mayBeParallel(Loop))
    return true;
  // Each gang of a parallel construct runs all of a loop that the gangs do not share.
  const bool IsRepeated =
      !Context.is(ConstructKind::Kernels) && !Region.NumGangs.empty() &&
      (!Loops.isStatedParallel(Loop) || (statesLevel(Loop) && !Loop.Acc->Gang) ||
       anyStmt(*Loop.Body, [](const Stmt &Inner) { return Inner.Acc && Inner.Acc->Gang; }));
  const LoopFacts &Facts = Loops.factsOf(Loop);
  return IsRepeated || !Facts.Parallel || carriesGangState(Context, Facts, Facts.Privates) ||
         llvm::any_of(Region.Reductions, [&](const PrivateItem &Item) {
           return !inferReduction(Context.Use, *Item.Object, *Loop.Body);
         });
}

/// Whether one of several gang loops may use what another has done. The standard does not promise
/// that an iteration has the same gang in each, but programs that state their gangs count on it.
bool passesValuesOn(LoopClassifier &Loops, llvm::ArrayRef<const Stmt *> All) {
  const AliasOracle &Aliases = *Loops.Context.Aliases;
  Footprint Earlier;
  for (const Stmt *Loop : All) {
    const Footprint Own = Aliases.footprintOf(*Loop).withoutScalars();
    if (!Loops.mayBeParallel(*Loop) || !Loops.factsOf(*Loop).Reductions.empty() ||
        Aliases.mayConflict(Earlier, Own).isMaybe())
      return true;
    Earlier.add(Own);
  }
  return !Loops.Context.Construct->Compute->Reductions.empty();
}

bool canTellSizes(LoopClassifier &Loops, const Stmt &Body, llvm::ArrayRef<const Stmt *> Outermost) {
  const Region &Region = *Loops.Context.Construct->Compute;
  const auto CallsParallelRoutine = [](const Expr &E) {
    return E.Kind == ExprKind::Call && E.Callee->Parallelism != Level::Seq;
  };
  return Outermost.empty() || (Outermost.size() > 1 && passesValuesOn(Loops, Outermost)) ||
         Loops.Context.Use.of(Body).AsksPosition || asksForCertainGangs(Region, Body) ||
         anyExpr(Body, CallsParallelRoutine) || !isWholeKernel(Loops.Context, Body, Outermost) ||
         llvm::any_of(Outermost, [&](const Stmt *Loop) { return canTellSizesIn(Loops, *Loop); });
}

/// Small blocks cannot fill a multiprocessor, and rows of workers tie a nest to its stated levels.
bool starvesBlocks(const Region &Region, const Stmt &Body) {
  using Size = std::optional<int64_t>;
  const auto Of = [](const std::optional<Region::Size> &Stated) {
    return Stated ? std::optional(Stated->Constant) : std::nullopt;
  };
  std::optional<Size> Workers = Of(Region.NumWorkers), Lanes = Of(Region.VectorLength);
  unsigned Directives = 0;
  forEachStmt(Body, [&](const Stmt &Each) {
    if (!Each.Acc)
      return;
    Directives += Each.Acc->Mode != LoopClauses::Order::Seq;
    if (!Workers && Each.Acc->NumWorkers)
      Workers = constantValue(*Each.Acc->NumWorkers);
    if (!Lanes && Each.Acc->VectorLength)
      Lanes = constantValue(*Each.Acc->VectorLength);
  });
  if (Workers && *Workers != 1 && (Directives > 1 || !Lanes))
    return true;
  const Size Rows = Workers.value_or(1), Columns = Lanes.value_or(target::GridThreads);
  return Rows > 0 && Columns > 0 && *Rows < target::FewestStatedThreads &&
         *Columns < target::FewestStatedThreads && *Rows * *Columns < target::FewestStatedThreads;
}

} // namespace

ScheduleRequest requestFor(LoopClassifier &Loops, const Stmt &Body, Level Outermost) {
  const Region &Region = *Loops.Context.Construct->Compute;
  ScheduleRequest Request{.Outermost = Outermost};
  const llvm::SmallVector<const Stmt *, 4> All = outermostLoops(Body);
  // Several loops share one launch, so each keeps its levels.
  const bool KeepsSchedule = All.size() > 1;
  if (!Loops.Context.Options.ExactSizes && !Loops.Context.Options.hostRunsGangs() &&
      Outermost == Level::Gang && !(KeepsSchedule && Region.NumGangs.empty()) &&
      !canTellSizes(Loops, Body, All))
    Request.Sizes =
        !KeepsSchedule && starvesBlocks(Region, Body) ? StatedSizes::Ignored : StatedSizes::Hints;
  const bool KeepsBlock = Request.Sizes != StatedSizes::Ignored;
  Request.GangsAreStated =
      !Region.NumGangs.empty() && (Request.Sizes == StatedSizes::Exact || KeepsSchedule);
  Request.WorkersAreStated = Region.NumWorkers && KeepsBlock;
  Request.LanesAreStated = Region.VectorLength && KeepsBlock;
  return Request;
}

bool carriesGangState(const LoopContext &Context, const LoopFacts &Facts,
                      llvm::ArrayRef<PrivatePlan> Privates) {
  return Facts.WritesGangStorage || Facts.AsksPosition ||
         llvm::any_of(Privates, [&](const PrivatePlan &Each) {
           return standsForGangVariable(Context, Each);
         });
}

bool standsForGangVariable(const LoopContext &Context, const PrivatePlan &Private) {
  return Private.How != PrivatePlan::Kind::Fresh && !Context.is(ConstructKind::Kernels) &&
         !Context.LiveOut.contains(Private.Item.Object->Var);
}

std::string listStatedSizes(const Region &Region, const Stmt &Body) {
  std::vector<std::string> Names;
  const auto Add = [&](bool OnConstruct, const char *Name, const Expr *LoopClauses::*OnLoop,
                       const char *LoopName) {
    if (OnConstruct || anyStmt(Body, [&](const Stmt &S) { return S.Acc && S.Acc->*OnLoop; }))
      Names.emplace_back(OnConstruct ? Name : LoopName);
  };
  Add(!Region.NumGangs.empty(), "num_gangs", &LoopClauses::NumGangs, "gang(n)");
  Add(Region.NumWorkers.has_value(), "num_workers", &LoopClauses::NumWorkers, "worker(n)");
  Add(Region.VectorLength.has_value(), "vector_length", &LoopClauses::VectorLength, "vector(n)");
  return llvm::join(Names, ", ");
}

} // namespace gangway
