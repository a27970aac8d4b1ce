#include "Plan/Scheduler.h"

#include "Analysis/Strides.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Batches.h"

namespace gangway {

using namespace ir;

namespace {

/// An inner loop with fewer iterations than this is better left to one thread.
constexpr uint64_t FewestLaneTrips = 8;
/// The edges of a tile whose size is `*`: a warp along the rows, and a block in all.
constexpr int64_t TileWidth = 32, TileHeight = 4;

/// The memory transactions that a warp's access costs, relative to one that is coalesced.
double costOf(Stride Step) {
  switch (Step) {
  case Stride::Invariant:
    return 0.5;
  case Stride::Unit:
    return 1;
  case Stride::Small:
    return 3;
  case Stride::Large:
  case Stride::Irregular:
    return 8;
  }
  llvm_unreachable("every stride has a cost");
}

double weightOf(const StridedAccess &Access) {
  return (Access.IsWrite ? 1.5 : 1) * std::pow(8.0, std::min(Access.Depth, 4U));
}

bool statesLevel(const Stmt &Loop) {
  return Loop.Acc && (Loop.Acc->Gang || Loop.Acc->Worker || Loop.Acc->Vector);
}

/// Loops with one gang(static:) argument must give the same iterations to the same gangs.
bool hasStaticSchedule(const LoopClauses &Acc) {
  return llvm::StringRef(Acc.Text).contains("static");
}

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
  Scheduler(LoopClassifier &Classifier, const Stmt &Whole, const ScheduleRequest &Asked)
      : Loops(Classifier), Context(Classifier.Context), Code(Whole), Request(Asked) {}

  Schedule run() {
    visit(Code, {.Outermost = Request.Outermost});
    return std::move(Result);
  }

private:
  bool isParallel(const Stmt &Loop) {
    if (!Loops.mayBeParallel(Loop))
      return false;
    const LoopFacts &Facts = Loops.factsOf(Loop);
    return Facts.Parallel && (Request.AllowsConditions || Facts.Needs.empty());
  }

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
    if (!partition(Plan, Free)) {
      Plan.Nest.clear();
      Plan.Privates = Loops.statedPrivates(Loop);
      Plan.Reductions.clear();
      if (Loop.Acc)
        for (const PrivateItem &Item : Loop.Acc->Reductions)
          Plan.Reductions.push_back({.Item = Item});
    }
    const Stmt &Body = Plan.isPartitioned() ? *Plan.Nest.back().Loop->Body : *Loop.Body;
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
        !isWholeKernel(Loop) && claimedIn(Code, Free) != Level::Seq)
      return InOrder("every gang runs it");
    if (!isParallel(Loop)) {
      const LoopFacts &Facts = Loops.factsOf(Loop);
      Plan.Obstacle = Facts.Parallel ? "its arrays may overlap" : Facts.Obstacle;
      Plan.Remedy = Facts.Remedy;
      return InOrder(Plan.Obstacle);
    }

    Freedom Before = Free;
    Conditions Needs;
    collapseAsStated(Plan, Needs);
    if (!(Stated ? flatten(Plan, Free, Needs) || takeStatedLevels(Plan, Free)
                 : deriveLevels(Plan, Free, Needs))) {
      Free = Before;
      return false;
    }
    llvm::append_range(Result.Needs.MustNotOverlap, Needs.MustNotOverlap);
    llvm::append_range(Result.Needs.Assumptions, Needs.Assumptions);
    finish(Plan);
    if (Plan.Spread == Split::Threads)
      Free.Outermost = Level::Seq;
    if (Plan.Spread == Split::Workers) {
      Free.Outermost = Level::Vector;
      Free.InWorker = true;
    }
    return true;
  }

  bool isWholeKernel(const Stmt &Loop) const {
    return llvm::all_of(Code.Children, [&](const Stmt *Child) {
      return Child == &Loop || Child->Kind == StmtKind::Comment ||
             (Child->Kind == StmtKind::Declare && !Context.Use.of(*Child).hasOtherEffects()) ||
             (Child->Kind == StmtKind::Block && Child->Children.size() == 1 &&
              Child->Children.front() == &Loop);
    });
  }

  // Nests.

  void addToNest(LoopPlan &Plan, const Stmt &Loop, Conditions &Needs) {
    const LoopFacts &Facts = Loops.factsOf(Loop);
    Plan.Nest.push_back({.Loop = &Loop, .Shape = *Facts.Shape});
    Plan.Proved |= Facts.Proved;
    llvm::append_range(Needs.MustNotOverlap, Facts.Needs.MustNotOverlap);
    llvm::append_range(Needs.Assumptions, Facts.Needs.Assumptions);
    if (Plan.Nest.size() == 1) {
      Plan.Privates = Facts.Privates;
      Plan.Reductions = Facts.Reductions;
      return;
    }
    llvm::erase_if(Plan.Privates, [&](const PrivatePlan &Private) {
      return plainVariable(*Private.Item.Object) == Facts.Shape->Counter;
    });
    for (const PrivatePlan &Private : Facts.Privates) {
      auto Same = llvm::find_if(Plan.Privates, [&](const PrivatePlan &Other) {
        return equal(*Other.Item.Object, *Private.Item.Object);
      });
      if (Same == Plan.Privates.end())
        Plan.Privates.push_back(Private);
      else if (Same->Inferred && Private.How == PrivatePlan::Kind::LastValue)
        Same->How = Private.How;
    }
  }

  /// Whether Inner's bounds are the same in every iteration of the nest.
  bool isRectangular(const LoopPlan &Plan, const LoopShape &Inner) const {
    Uses Outer = Context.Use.of(*Plan.Loop);
    return llvm::none_of(std::array{Inner.First, Inner.Step, Inner.TripCount}, [&](const Expr *E) {
      return anyExpr(*E, [&](const Expr &Part) {
        return Part.Var && Part.Var->Ty->isScalar() &&
               (Outer.Written.contains(Part.Var) || Outer.Declared.contains(Part.Var));
      });
    });
  }

  /// The loop that is all of Body, but for comments and for values that may be worked out again in
  /// each of its iterations. With Force, any other statements may stand beside it.
  const Stmt *soleInnerLoop(const Stmt &Body, bool Force) const {
    if (Body.Children.size() == 1 && Body.Children.front()->Kind == StmtKind::Block)
      return soleInnerLoop(*Body.Children.front(), Force);
    const Stmt *Inner = nullptr;
    VariableSet Values;
    for (const Stmt *Child : Body.Children) {
      if (Child->Kind == StmtKind::For) {
        if (Inner)
          return nullptr;
        Inner = Child;
      } else if (!Force && Child->Kind != StmtKind::Comment) {
        Uses Own = Context.Use.of(*Child);
        if (Inner || Child->Kind != StmtKind::Declare || Child->Count || Own.readsMemory() ||
            Own.hasOtherEffects() || Own.Written.size() > Own.Written.count(Child->Var) ||
            !Child->Var->Ty->isScalar())
          return nullptr;
        Values.insert_range(Own.Read);
        if (Child->Value)
          Values.insert(Child->Var);
      }
    }
    if (Inner && !Values.empty()) {
      Uses Within = Context.Use.of(*Inner);
      if (llvm::any_of(Values, [&](const Variable *V) { return Within.Written.contains(V); }))
        return nullptr;
    }
    return Inner;
  }

  void collapseAsStated(LoopPlan &Plan, Conditions &Needs) {
    addToNest(Plan, *Plan.Loop, Needs);
    const LoopClauses *Acc = Plan.Loop->Acc;
    if (!Acc)
      return;
    const char *Clause = Acc->Tile.empty() ? "collapse" : "tile";
    size_t Depth = std::max<size_t>(Acc->Collapse, Acc->Tile.size());
    while (Plan.Nest.size() < Depth) {
      const Stmt &Body = *Plan.Nest.back().Loop->Body;
      const Stmt *Inner = soleInnerLoop(Body, Acc->ForceCollapse);
      if (outermostLoops(Body).size() != 1 || outermostLoops(Body).front()->Acc) {
        if (isFirstAttempt())
          Context.Diags.error(Acc->Loc, llvm::Twine("'") + Clause + "' needs " +
                                            llvm::Twine(Depth) +
                                            " nested 'for' loops, of which only the first has a "
                                            "directive");
        return;
      }
      // What is left out of the nest is still parallel, and is scheduled on its own.
      if (!Inner || !isParallel(*Inner) || !isRectangular(Plan, *Loops.factsOf(*Inner).Shape)) {
        if (isFirstAttempt() && (!Inner || isParallel(*Inner)))
          Context.Diags.warning(outermostLoops(Body).front()->Loc,
                                llvm::Twine("this loop is left out of the '") + Clause +
                                    "' clause, because " +
                                    (Inner ? "its bounds change in the outer loop"
                                           : "other statements stand beside it"));
        return;
      }
      addToNest(Plan, *Inner, Needs);
    }
    Builder B(Context.M, Acc->Loc);
    for (auto [Position, Size] : llvm::enumerate(Acc->Tile))
      Plan.Nest[Acc->Tile.size() - 1 - Position].Tile =
          Size ? Size : B.integer(B.int32(), Position == 0 ? TileWidth : TileHeight);
  }

  bool isFirstAttempt() const { return Request.AllowsConditions && !Request.PrefersInnerLanes; }

  /// Collapses the parallel loops that are tightly nested in Plan's and state no level.
  void collapseFurther(LoopPlan &Plan, const Freedom &Free, Conditions &Needs) {
    auto KeepsValue = [](const PrivatePlan &P) { return P.How != PrivatePlan::Kind::Fresh; };
    while (!Plan.Nest.back().Tile && llvm::none_of(Plan.Privates, KeepsValue)) {
      const Stmt *Inner = soleInnerLoop(*Plan.Nest.back().Loop->Body, /*Force=*/false);
      if (!Inner || (statesLevel(*Inner) && !Free.IgnoresStatedLevels) ||
          (Inner->Acc && (!Inner->Acc->Tile.empty() || Inner->Acc->ForceCollapse)) ||
          !isParallel(*Inner))
        return;
      const LoopFacts &Facts = Loops.factsOf(*Inner);
      bool SameReductions = llvm::all_of(Facts.Reductions, [&](const ReductionPlan &R) {
        const ReductionPlan *Outer = findReduction(Plan.Reductions, *R.Item.Object);
        return Outer && Outer->Item.Op == R.Item.Op;
      });
      // A few iterations are cheaper unrolled than divided, unless a directive asks for them; and
      // even then, lanes that take turns at an atomic variable gain nothing.
      bool IsTiny = Facts.Shape->MostTrips < FewestLaneTrips &&
                    (!Loops.isStatedParallel(*Inner) || Context.Use.of(*Inner).Atomic);
      if (!SameReductions || IsTiny || llvm::any_of(Facts.Privates, KeepsValue) ||
          !isRectangular(Plan, *Facts.Shape))
        return;
      addToNest(Plan, *Inner, Needs);
    }
  }

  // Lanes.

  /// What the accesses in Inner's body cost when neighbouring lanes lie along Along.
  double laneCost(const NestedLoop &Along, const NestedLoop &Inner) const {
    llvm::DenseMap<const Expr *, double> Weights;
    for (const StridedAccess &Access :
         analyzeStrides(Context.M, Context.Use, *Inner.Loop, Inner.Shape))
      Weights[Access.Object] = weightOf(Access);
    double Cost = 0;
    for (const StridedAccess &Access :
         analyzeStrides(Context.M, Context.Use, *Along.Loop, Along.Shape))
      Cost += Weights.lookup(Access.Object) * costOf(Access.Step);
    return Cost;
  }

  unsigned fastestOf(const LoopPlan &Plan) const {
    unsigned Best = Plan.Nest.size() - 1;
    if (Best == 0)
      return 0;
    double Lowest = laneCost(Plan.Nest.back(), Plan.Nest.back());
    for (unsigned Member = Best; Member-- > 0;) {
      double Cost = laneCost(Plan.Nest[Member], Plan.Nest.back());
      if (Cost < Lowest && Plan.Nest[Member].Shape.MostTrips >= FewestLaneTrips)
        Best = Member, Lowest = Cost;
    }
    return Best;
  }

  /// How many parallel loops down from Outer's body the loop that best takes the lanes is; 0 if
  /// Outer itself should keep them.
  unsigned laneDepth(const NestedLoop &Outer, const Stmt &Body) {
    unsigned Depth = 0;
    for (const Stmt *Loop : outermostLoops(Body)) {
      unsigned Below = laneDepth(Outer, *Loop->Body);
      std::optional<LoopShape> Shape = cheapShape(*Loop);
      if (Shape && Below > 0 && isParallel(*Loop))
        ++Below;
      if (Shape && Below == 0 && Shape->MostTrips >= FewestLaneTrips) {
        NestedLoop Inner{.Loop = Loop, .Shape = *Shape};
        bool Pays = (Request.PrefersInnerLanes && Loops.isStatedParallel(*Loop)) ||
                    laneCost(Inner, Inner) < laneCost(Outer, Inner);
        Below = Pays && isParallel(*Loop);
      }
      Depth = std::max(Depth, Below);
    }
    return Depth;
  }

  /// A candidate's shape, without the cost of proving it parallel.
  std::optional<LoopShape> cheapShape(const Stmt &Loop) const {
    if (!Loops.mayBeParallel(Loop))
      return std::nullopt;
    return llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, Loop));
  }

  // Levels.

  /// A gang loop that holds nothing but a vector loop runs as one loop over the grid, where no
  /// clause gives a size and so the program cannot tell. Rows of any length then fill the lanes.
  bool flatten(LoopPlan &Plan, const Freedom &Free, Conditions &Needs) {
    auto GivesSize = [](const Stmt &S) {
      return S.Acc &&
             (S.Acc->NumGangs || S.Acc->NumWorkers || S.Acc->VectorLength ||
              S.Acc->GangDimension > 1 || !S.Acc->Tile.empty() || hasStaticSchedule(*S.Acc));
    };
    const LoopClauses &Acc = *Plan.Loop->Acc;
    if (!Acc.Gang || Acc.Vector || Free.Outermost != Level::Gang || !Context.Construct ||
        Request.SizesAreStated || carriesGangState(Plan) || anyStmt(*Plan.Loop, GivesSize) ||
        llvm::any_of(Plan.Privates, [](const PrivatePlan &P) {
          return P.Item.Length || !P.Item.Object->Ty->isScalar();
        }))
      return false;
    LoopPlan Flat = Plan;
    Conditions More = Needs;
    collapseFurther(Flat, {.IgnoresStatedLevels = true}, More);
    const Stmt &Body = *Flat.Nest.back().Loop->Body;
    if (Flat.Nest.size() == Plan.Nest.size() || claimedIn(Body, Free) != Level::Seq ||
        laneDepth(Flat.Nest[fastestOf(Flat)], Body) > 0)
      return false;
    Plan = std::move(Flat);
    Needs = std::move(More);
    Plan.Gang = true;
    Plan.Spread = Split::Threads;
    Plan.Reason = "it holds nothing but a parallel loop, and together they fill the lanes";
    return true;
  }

  bool takeStatedLevels(LoopPlan &Plan, Freedom &Free) {
    const LoopClauses &Acc = *Plan.Loop->Acc;
    const Stmt &Body = *Plan.Nest.back().Loop->Body;
    Plan.Gang = Free.Outermost == Level::Gang && (Acc.Gang || impliesGang(Plan));
    Plan.GangDimension = Acc.GangDimension;
    Plan.GangChunk = Plan.Gang ? Acc.GangChunk : nullptr;
    Plan.Reason = "its directive says so";
    Level Claimed = claimedIn(Body, Free);
    bool LanesBelow = Claimed != Level::Seq ||
                      (!Acc.Vector && laneDepth(Plan.Nest[fastestOf(Plan)], Body) > 0) ||
                      (!Acc.Vector && hasStatedLoop(Body));
    if (Acc.Vector) {
      Plan.Spread = Split::Threads;
    } else if (Acc.Worker) {
      Plan.Spread = LanesBelow ? Split::Workers : Split::Threads;
    } else if (!LanesBelow && Acc.GangDimension == 1 && !carriesGangState(Plan) &&
               !hasStaticSchedule(Acc)) {
      Plan.Spread = Split::Threads;
      Plan.Reason = "no inner loop uses the lanes, so they share its iterations too";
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
           (!Request.GangsAreStated && isWholeKernel(*Plan.Loop));
  }

  bool hasStatedLoop(const Stmt &Body) {
    return anyStmt(Body, [&](const Stmt &Inner) {
      return Inner.Acc && Loops.isStatedParallel(Inner) && isParallel(Inner) &&
             Loops.factsOf(Inner).Shape->MostTrips >= FewestLaneTrips;
    });
  }

  bool carriesGangState(const LoopPlan &Plan) const {
    return Loops.factsOf(*Plan.Loop).CarriesGangState;
  }

  bool deriveLevels(LoopPlan &Plan, Freedom &Free, Conditions &Needs) {
    const Stmt &Loop = *Plan.Loop;
    Level First = Free.Outermost;
    bool IsUnmarked = !Loops.isStatedParallel(Loop) && !Context.is(ConstructKind::Kernels);
    // With no directive, or in a loop that another gang may repeat, the gangs must not divide it.
    if (First == Level::Gang && IsUnmarked && !Loop.Acc &&
        (Request.GangsAreStated || !isWholeKernel(Loop)))
      First = Level::Worker;
    Level Claimed = claimedIn(*Loop.Body, Free);
    if (First >= Claimed) {
      Plan.Reason = First == Level::Seq ? "outer loops already use every thread"
                                        : "inner loops use the levels that are left";
      return false;
    }
    Plan.Gang = First == Level::Gang;
    bool KeepsOneThread = Plan.Gang && carriesGangState(Plan) &&
                          llvm::none_of(Plan.Privates, [](const PrivatePlan &P) {
                            return P.How == PrivatePlan::Kind::Copied;
                          });
    if (!KeepsOneThread)
      collapseFurther(Plan, Free, Needs);
    const NestedLoop &Fastest = Plan.Nest[fastestOf(Plan)];
    unsigned Depth = Claimed == Level::Seq ? laneDepth(Fastest, *Plan.Nest.back().Loop->Body) : 0;

    if (KeepsOneThread) {
      Plan.Reason = "its iterations use data that is private to the gang";
    } else if (Claimed == Level::Seq && Depth == 0) {
      if (!Plan.Gang && Plan.Nest.size() == 1 && Fastest.Shape.MostTrips < FewestLaneTrips &&
          !Loops.isStatedParallel(Loop)) {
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
    Plan.Fastest = Plan.Spread == Split::Threads ? fastestOf(Plan) : Plan.Nest.size() - 1;
    Result.HasLaneWork |= Plan.InWorker;
    for (ReductionPlan &Reduction : Plan.Reductions)
      Reduction.AcrossGangs = Plan.Gang && !Loops.isGangPrivate(*Reduction.Item.Object, *Plan.Loop);
    // Where the gang runs its iterations one by one, its own variable is the right one to use.
    if (Plan.Spread == Split::None)
      llvm::erase_if(Plan.Privates,
                     [](const PrivatePlan &P) { return P.How == PrivatePlan::Kind::Copied; });
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  const Stmt &Code;
  const ScheduleRequest &Request;
  Schedule Result;
};

} // namespace

Schedule scheduleLoops(LoopClassifier &Loops, const Stmt &Code, const ScheduleRequest &Request) {
  Schedule Result = Scheduler(Loops, Code, Request).run();
  planBatches(Loops.Context, Result);
  return Result;
}

} // namespace gangway
