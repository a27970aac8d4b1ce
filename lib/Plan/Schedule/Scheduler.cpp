#include "Plan/Schedule/Scheduler.h"

#include "Analysis/Syntax.h"

#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/Lanes.h"
#include "Plan/Schedule/Nests.h"
#include "Plan/Schedule/Products.h"
#include "Plan/Schedule/SharedRows.h"
#include "Plan/Schedule/StatedSizes.h"

namespace gangway {

using namespace ir;

namespace {

Level firstLevel(const LoopClauses &Acc) {
  return Acc.Gang ? Level::Gang : Acc.Worker ? Level::Worker : Level::Vector;
}

/// Whether a nest repeats a level, as in `gang vector` on both of two loops.
bool repeatsLevels(const Stmt &Loop) {
  const LoopClauses &Outer = *Loop.Acc;
  return anyStmt(*Loop.Body, [&](const Stmt &Inner) {
    if (!statesLevel(Inner))
      return false;
    Level First = firstLevel(*Inner.Acc);
    return Outer.Vector || (Outer.Worker && First <= Level::Worker) ||
           (First == Level::Gang && Inner.Acc->GangDimension >= Outer.GangDimension);
  });
}

/// The levels that are still free at some place.
struct Freedom {
  Level Outermost = Level::Gang;
  bool InWorker = false;
  bool IgnoresStatedLevels = false;
};

class Scheduler {
public:
  Scheduler(LoopClassifier &Classifier, const Stmt &Whole, const ScheduleRequest &Asked,
            GangLoopSet OfWholeGangs = {})
      : Loops(Classifier), Context(Classifier.Context), Code(Whole), Request(Asked),
        SharingRows(std::move(OfWholeGangs)) {}

  Schedule run() {
    Result.Sizes = Request.Sizes;
    visit(Code, {.Outermost = Request.Outermost});
    return std::move(Result);
  }

private:
  bool isParallel(const Stmt &Loop) const { return Loops.isParallel(Loop, Request); }

  /// The outermost level that the directives and calls in Part ask for.
  Level claimedIn(const Stmt &Part, const Freedom &Free) {
    Level Claimed = Level::Seq;
    forEachExpr(Part, [&](const Expr &E) {
      if (E.Kind == ExprKind::Call)
        Claimed = std::min(Claimed, E.Callee->Parallelism);
    });
    if (!Free.IgnoresStatedLevels)
      forEachStmt(Part, [&](const Stmt &Inner) {
        if (statesLevel(Inner) && isParallel(Inner))
          Claimed = std::min(Claimed, firstLevel(*Inner.Acc));
      });
    return Claimed;
  }

  void visit(const Stmt &Part, const Freedom &Free) {
    for (const Expr *Value : expressionsOf(Part))
      forEachExpr(*Value, [&](const Expr &E) {
        if (E.Kind != ExprKind::Call)
          return;
        Result.OutermostCall = std::min(Result.OutermostCall, E.Callee->Parallelism);
        if (E.Callee->Parallelism == Level::Gang)
          Result.CallDimension = std::max(Result.CallDimension, E.Callee->GangDimension);
      });
    if (Part.Kind == StmtKind::For)
      return visitLoop(Part, Free);
    for (const Stmt *Child : childrenOf(Part))
      visit(*Child, Free);
  }

  void visitLoop(const Stmt &Loop, Freedom Free) {
    LoopPlan Plan{.Loop = &Loop, .InWorker = Free.InWorker};
    if (Context.is(ConstructKind::Kernels) && Free.Outermost != Level::Seq && isParallel(Loop) &&
        (statesLevel(Loop) ? repeatsLevels(Loop) : claimedIn(*Loop.Body, Free) <= Free.Outermost))
      Free.IgnoresStatedLevels = true;
    if (Context.is(ConstructKind::Parallel) && !Free.IgnoresStatedLevels && statesLevel(Loop) &&
        isParallel(Loop) && repeatsLevels(Loop)) {
      Free.IgnoresStatedLevels = true;
      if (!Loop.Acc->Gang)
        Free.Outermost = std::max(Free.Outermost, Level::Worker);
    }
    if (!partition(Plan, Free)) {
      Plan.Nest.clear();
      Plan.Privates = Loops.statedPrivates(Loop);
      Plan.Reductions.clear();
      if (Loop.Acc)
        for (const PrivateItem &Item : Loop.Acc->Reductions)
          Plan.Reductions.push_back({.Item = Item});
      if (Loops.isStatedParallel(Loop) && Loops.mayBeParallel(Loop)) {
        const LoopFacts &Facts = Loops.factsOf(Loop);
        Plan.SerialReductions = Facts.Withheld;
        llvm::copy_if(Facts.Reductions, std::back_inserter(Plan.SerialReductions),
                      [](const ReductionPlan &Each) { return Each.Inferred; });
      }
    }
    const Stmt &Body = Plan.isPartitioned() ? Plan.body() : *Loop.Body;
    Result.Loops[&Loop] = std::move(Plan);
    if (Loop.Init)
      visit(*Loop.Init, Free);
    visit(Body, Free);
  }

  /// Decides on Plan's loop, and leaves in Free what its body may use.
  bool partition(LoopPlan &Plan, Freedom &Free) {
    const Stmt &Loop = *Plan.Loop;
    auto InOrder = [&](const llvm::Twine &Why) {
      Plan.Reason = Why.str();
      return false;
    };
    if (!Loops.mayBeParallel(Loop))
      return InOrder(Context.is(ConstructKind::Serial) ? "it is in a serial construct"
                     : Loop.Acc                        ? "its directive says so"
                                                       : "it has no directive");
    bool Stated = statesLevel(Loop) && !Free.IgnoresStatedLevels;
    if (Free.Outermost == Level::Seq && !Loops.isStatedParallel(Loop))
      return InOrder("outer loops already use every thread");
    if (!Loop.Acc && !Context.is(ConstructKind::Kernels) && Free.Outermost == Level::Gang &&
        !isWholeKernel(Context, Code, Loop) && claimedIn(Code, Free) != Level::Seq)
      return InOrder("every gang runs it");
    if (!isParallel(Loop)) {
      const LoopFacts &Facts = Loops.factsOf(Loop);
      Plan.Obstacle = !Facts.Parallel                           ? Facts.Obstacle
                      : Facts.Conditions.MustNotOverlap.empty() ? "its iterations may conflict"
                                                                : "its arrays may overlap";
      Plan.Remedy = Facts.Remedy;
      return InOrder(Plan.Obstacle);
    }

    Freedom Before = Free;
    LaunchConditions Conditions;
    collapseAsStated(Loops, Request, Plan, Conditions);
    const bool MayFlatten =
        Stated ? Loop.Acc->Gang && (!Loop.Acc->Vector || Request.Sizes != StatedSizes::Exact)
               : leavesGangsFree(Loop, Free);
    if (SharingRows.contains(&Loop)) {
      Plan.Gang = true;
      Plan.GangChunk = Loop.Acc->GangChunk;
      Plan.GangDimension = Loop.Acc->GangDimension;
      Plan.Reason = "a gang goes on with the data of its iterations in another loop";
      if (Plan.GangDimension == 1)
        Free.Outermost = Level::Worker;
    } else if (!(MayFlatten && flatten(Plan, Free, Conditions)) &&
               !(Stated ? takeStatedLevels(Plan, Free) : deriveLevels(Plan, Free, Conditions))) {
      Free = Before;
      return false;
    }
    Result.Conditions.add(Conditions);
    finish(Plan);
    if (Plan.Spread == Split::Threads)
      Free.Outermost = Level::Seq;
    if (Plan.Spread == Split::Workers) {
      Free.Outermost = Level::Vector;
      Free.InWorker = true;
    }
    return true;
  }

  /// Whether Loop names no level and would get the gangs, while a loop inside names a lower one.
  bool leavesGangsFree(const Stmt &Loop, const Freedom &Free) {
    const Level Claimed = claimedIn(*Loop.Body, Free);
    return Claimed != Level::Gang && Claimed != Level::Seq &&
           (Context.is(ConstructKind::Kernels) || Loops.isStatedParallel(Loop));
  }

  bool statesLanes(const Stmt &Loop) const {
    return Request.LanesAreStated ||
           (Request.Sizes != StatedSizes::Ignored &&
            anyStmt(Loop, [](const Stmt &S) { return S.Acc && S.Acc->VectorLength; }));
  }

  /// Whether the program cannot tell which gang runs an iteration of Plan, a gang loop.
  bool hasUnseenGangs(const LoopPlan &Plan) const {
    const bool IsExact = Request.Sizes == StatedSizes::Exact;
    auto GivesSize = [&](const Stmt &S) {
      return S.Acc &&
             ((IsExact && (S.Acc->NumGangs || S.Acc->NumWorkers)) || S.Acc->GangDimension > 1 ||
              !S.Acc->Tile.empty() || hasStaticSchedule(*S.Acc));
    };
    return Context.Construct && !Request.GangsAreStated && !(IsExact && Request.WorkersAreStated) &&
           !carriesGangState(Plan) && !anyStmt(*Plan.Loop, GivesSize) &&
           llvm::none_of(Plan.Privates, [](const PrivatePlan &P) {
             return P.Item.Length || !P.Item.Object->Ty->isScalar();
           });
  }

  /// A whole gang for each short row would leave most of its lanes idle.
  bool takesWorkersToo(const LoopPlan &Plan, Level Claimed) const {
    return Plan.Gang && Plan.Loop->Acc->Gang && Claimed >= Level::Vector && hasUnseenGangs(Plan) &&
           !statesLanes(*Plan.Loop) && isWholeKernel(Context, Code, *Plan.Loop) &&
           !anyStmt(*Plan.Loop, [](const Stmt &S) {
             return S.Kind == StmtKind::Declare && (S.Count || !S.Var->Ty->isScalar());
           });
  }

  /// A gang loop that holds nothing but a parallel loop runs as one loop over the grid, where the
  /// program cannot tell. Rows of any length then fill the lanes.
  bool flatten(LoopPlan &Plan, Freedom &Free, LaunchConditions &Conditions) {
    if (Free.Outermost != Level::Gang || !hasUnseenGangs(Plan) ||
        (Request.Sizes == StatedSizes::Exact && statesLanes(*Plan.Loop) &&
         cachedArrays(*Plan.Loop).empty()))
      return false;
    LoopPlan Flat = Plan;
    LaunchConditions More = Conditions;
    collapseFurther(Loops, Request, StatedLevels::Ignore, Flat, More);
    const Stmt &Body = Flat.body();
    Freedom Inside = Free;
    Inside.IgnoresStatedLevels = true;
    // The lanes that a directive gives to a product's sum would load one factor from far apart.
    const bool TakesInnerLanes = Request.Sizes != StatedSizes::Exact &&
                                 !Request.PrefersInnerLanes &&
                                 claimedIn(Body, Free) != Level::Seq &&
                                 claimedIn(Body, Inside) == Level::Seq && isPureProduct(Flat);
    if (Flat.Nest.size() == Plan.Nest.size() && !TakesInnerLanes)
      return false;
    const Level Claimed = TakesInnerLanes ? Level::Seq : claimedIn(Body, Free);
    const bool LanesBelow =
        Claimed != Level::Seq ||
        (!isPureProduct(Flat) &&
         laneDepth(Loops, Request, Flat.Nest[fastestOf(Context, Flat)], Body) > 0);
    if (LanesBelow && (Request.Sizes == StatedSizes::Exact || Claimed < Level::Vector))
      return false;
    Plan = std::move(Flat);
    Conditions = std::move(More);
    Free.IgnoresStatedLevels |= TakesInnerLanes;
    Plan.Gang = true;
    Plan.Spread = LanesBelow ? Split::Workers : Split::Threads;
    Plan.Reason =
        TakesInnerLanes ? "its rows and columns share the loads of a product, so they get the lanes"
        : LanesBelow    ? "it holds nothing but a parallel loop, and one further in gets the lanes"
                        : "it holds nothing but a parallel loop, and together they fill the lanes";
    return true;
  }

  bool takeStatedLevels(LoopPlan &Plan, Freedom &Free) {
    const LoopClauses &Acc = *Plan.Loop->Acc;
    const Stmt &Body = Plan.body();
    Plan.Gang = Free.Outermost == Level::Gang && (Acc.Gang || impliesGang(Plan));
    Plan.GangDimension = Acc.GangDimension;
    Plan.GangChunk = Plan.Gang ? Acc.GangChunk : nullptr;
    Plan.Reason = "its directive says so";
    Level Claimed = claimedIn(Body, Free);
    bool LanesBelow =
        Claimed != Level::Seq || Loops.factsOf(*Plan.Loop).AsksPosition ||
        (!Acc.Vector && laneDepth(Loops, Request, Plan.Nest[fastestOf(Context, Plan)], Body) > 0) ||
        (!Acc.Vector && hasStatedLoop(Body));
    if (Acc.Vector) {
      Plan.Spread = Split::Threads;
    } else if (Acc.Worker) {
      Plan.Spread = LanesBelow ? Split::Workers : Split::Threads;
    } else if (!LanesBelow && Acc.GangDimension == 1 && !carriesGangState(Plan) &&
               !hasStaticSchedule(Acc)) {
      Plan.Spread = Split::Threads;
      Plan.Reason = "no inner loop uses the lanes, so they share its iterations too";
    } else if (LanesBelow && takesWorkersToo(Plan, Claimed)) {
      Plan.Spread = Split::Workers;
      Plan.Reason =
          "no inner loop uses the workers, so they share its iterations where rows are short";
    }
    if (Free.Outermost == Level::Gang && (Acc.GangDimension == 1 || !Plan.Gang))
      Free.Outermost = Level::Worker;
    if (Plan.Gang || Plan.Spread != Split::None)
      return true;
    Plan.Reason = "the kernel has one gang";
    return false;
  }

  /// A loop with `worker` or `vector` alone is shared among the gangs too, where the program cannot
  /// tell that from there being one gang.
  bool impliesGang(const LoopPlan &Plan) const {
    if (!Context.Construct || carriesGangState(Plan))
      return false;
    return Context.is(ConstructKind::Kernels) ||
           (!Request.GangsAreStated && isWholeKernel(Context, Code, *Plan.Loop));
  }

  bool hasStatedLoop(const Stmt &Body) {
    return anyStmt(Body, [&](const Stmt &Inner) {
      return Inner.Acc && Loops.isStatedParallel(Inner) && isParallel(Inner) &&
             Loops.factsOf(Inner).Shape->MostTrips >= target::FewestLaneTrips;
    });
  }

  bool carriesGangState(const LoopPlan &Plan) const {
    return gangway::carriesGangState(Context, Loops.factsOf(*Plan.Loop), Plan.Privates);
  }

  /// However the operands of a product lie in memory, tiles serve the lanes of its nest far better
  /// than its inner loop would.
  bool isPureProduct(const LoopPlan &Plan) const {
    size_t Depth = Plan.Nest.size();
    if (Depth < 2)
      return false;
    Product Found = findProduct(Context, Plan, Depth - 1, Depth - 2);
    return Found.isTwoSided() && !Found.HasUnsharedAccess;
  }

  bool deriveLevels(LoopPlan &Plan, Freedom &Free, LaunchConditions &Conditions) {
    const Stmt &Loop = *Plan.Loop;
    Level First = Free.Outermost;
    bool IsUnmarked = !Loops.isStatedParallel(Loop) && !Context.is(ConstructKind::Kernels);
    // With no directive, or in a loop that another gang may repeat, the gangs must not divide it.
    if (First == Level::Gang && IsUnmarked && !Loop.Acc &&
        (Request.GangsAreStated || !isWholeKernel(Context, Code, Loop)))
      First = Level::Worker;
    Level Claimed = claimedIn(*Loop.Body, Free);
    if (First >= Claimed) {
      Plan.Reason = First == Level::Seq ? "outer loops already use every thread"
                                        : "inner loops use the levels that are left";
      return false;
    }
    Plan.Gang = First == Level::Gang;
    bool KeepsOneThread =
        Plan.Gang && Loops.factsOf(Loop).WritesGangStorage && !Context.is(ConstructKind::Kernels);
    if (!KeepsOneThread)
      collapseFurther(Loops, Request,
                      Free.IgnoresStatedLevels ? StatedLevels::Ignore : StatedLevels::Keep, Plan,
                      Conditions);
    const NestedLoop &Fastest = Plan.Nest[fastestOf(Context, Plan)];
    bool KeepsLanes = Plan.Gang && !Request.PrefersInnerLanes && isPureProduct(Plan);
    unsigned Depth =
        Claimed == Level::Seq && !KeepsLanes ? laneDepth(Loops, Request, Fastest, Plan.body()) : 0;

    if (KeepsOneThread) {
      Plan.Reason = "its iterations use data that is private to the gang";
    } else if (Claimed == Level::Seq && Depth == 0) {
      if (!Plan.Gang && Plan.Nest.size() == 1 &&
          Fastest.Shape.MostTrips < target::FewestLaneTrips && !Loops.isStatedParallel(Loop)) {
        Plan.Reason = "it is too short to share out";
        return false;
      }
      Plan.Spread = Split::Threads;
      Plan.Reason = "neighbouring lanes take neighbouring values of '" +
                    Fastest.Shape.Counter->Name + "', which costs the fewest memory transactions";
    } else if (First == Level::Vector) {
      Plan.Reason = "an inner loop makes better use of the lanes";
      return false;
    } else {
      // Workers are kept for a loop in between, and left out where a directive has the lanes.
      bool TakesWorkers = Plan.Gang ? Depth == 1 : Claimed != Level::Worker;
      Plan.Spread = TakesWorkers ? Split::Workers : Split::None;
      Plan.Reason = Depth ? "an inner loop walks along memory, so it gets the lanes"
                          : "inner loops use the other levels";
    }
    if (Plan.Gang)
      Free.Outermost = Level::Worker;
    return true;
  }

  void finish(LoopPlan &Plan) {
    Plan.Fastest = Plan.Spread == Split::Threads ? fastestOf(Context, Plan) : Plan.Nest.size() - 1;
    for (ReductionPlan &Reduction : Plan.Reductions)
      Reduction.AcrossGangs = Plan.Gang && !Loops.isGangPrivate(*Reduction.Item.Object, *Plan.Loop);
    // Where the gang runs its iterations one by one, its own variable is the right one to use.
    if (Plan.Spread == Split::None)
      llvm::erase_if(Plan.Privates,
                     [&](const PrivatePlan &P) { return standsForGangVariable(Context, P); });
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  const Stmt &Code;
  const ScheduleRequest &Request;
  const GangLoopSet SharingRows; ///< See SharedRows.h.
  Schedule Result;
};

} // namespace

Schedule scheduleLoops(LoopClassifier &Loops, const Stmt &Code, const ScheduleRequest &Request) {
  Schedule Fastest = Scheduler(Loops, Code, Request).run();
  GangLoopSet SharingRows = findLoopsThatShareRows(Loops.Context, Code, Fastest);
  return SharingRows.empty() ? Fastest
                             : Scheduler(Loops, Code, Request, std::move(SharingRows)).run();
}

} // namespace gangway
