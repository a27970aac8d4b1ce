#include "Plan/Schedule/Kernels.h"

#include "Analysis/Memory/Liveness.h"
#include "IR/Walk.h"
#include "Plan/Optimize/SplitReduction.h"
#include "Plan/Optimize/UnrollAndJam.h"
#include "Plan/Schedule/Nests.h"
#include "Plan/Schedule/Scheduler.h"

namespace gangway {

using namespace ir;

namespace {

/// With fewer outer iterations than this, one thread for each leaves most of a GPU idle.
constexpr int64_t FewOuterTrips = 16384;
/// An inner loop this long is worth a worker's lanes even if its accesses do not coalesce.
constexpr int64_t ManyInnerTrips = 64;

/// Whether a break or a continue in Code belongs to a statement around it.
bool jumpsOut(const Stmt &Code, bool InSwitch = false) {
  if (Code.Kind == StmtKind::For || Code.Kind == StmtKind::DoWhile)
    return false;
  if (Code.Kind == StmtKind::Continue || (Code.Kind == StmtKind::Break && !InSwitch))
    return true;
  return llvm::any_of(childrenOf(Code), [&](const Stmt *Child) {
    return jumpsOut(*Child, InSwitch || Code.Kind == StmtKind::Switch);
  });
}

std::string identifierFrom(llvm::StringRef Name) {
  std::string Result;
  for (char Letter : Name)
    if (llvm::isAlnum(Letter) || Letter == '_')
      Result += Letter;
  return Result.empty() || llvm::isDigit(Result.front()) ? "region" + Result : Result;
}

class KernelPlanner {
public:
  KernelPlanner(LoopClassifier &Classifier, HostValues &Values, llvm::StringSet<> &Taken,
                RegionPlan &Result)
      : Loops(Classifier), Context(Classifier.Context), Host(Values), Names(Taken), Plan(Result),
        Construct(*Result.Construct), Region(*Construct.Compute), B(Context.M, Construct.Loc) {}

  void run() {
    bool IsKernels = Context.is(ConstructKind::Kernels);
    if (IsKernels && canSplit()) {
      Plan.Steps = planSequence(Region.Body->Children);
      return;
    }
    Level Outermost = IsKernels ? Level::Worker : Level::Gang;
    Plan.Steps.push_back(launch(*Region.Body, Construct.Loc, Outermost));
  }

private:
  /// Jumps, and storage or pointers that only one kernel can hold, keep a region in one piece.
  bool canSplit() const {
    bool MovesPointer = llvm::any_of(Region.Captures, [&](const Capture &Each) {
      return Each.Var->Ty->isPointer() && Context.Written.contains(Each.Var) &&
             isLiveIn(Context.Use, *Each.Var, *Region.Body);
    });
    return !MovesPointer && !spansStatements(*Region.Body);
  }

  bool spansStatements(const Stmt &Code) const {
    if (Code.Kind == StmtKind::Label || Code.Kind == StmtKind::Goto || Code.Count)
      return true;
    if (Code.Kind == StmtKind::For && isNest(Code))
      return false;
    if (Code.Kind == StmtKind::For && !holdsNest(Code) &&
        !anyStmt(Code, [](const Stmt &S) { return S.Kind == StmtKind::Goto; }))
      return false;
    return llvm::any_of(childrenOf(Code), [&](const Stmt *S) { return spansStatements(*S); });
  }

  bool isNest(const Stmt &Code) const {
    return Code.Kind == StmtKind::For && Loops.mayBeParallel(Code) && Loops.factsOf(Code).Parallel;
  }

  bool holdsNest(const Stmt &Code) const {
    return anyStmt(Code, [&](const Stmt &S) { return isNest(S); });
  }

  /// Whether the launcher should run Code's header. Launching in every trip of a loop only pays if
  /// each launch has much to do, so a short or lone inner loop beside serial code stays in a gang.
  bool isDriven(const Stmt &Code) const {
    if (Code.Kind == StmtKind::If)
      return holdsNest(Code);
    if (Code.Kind != StmtKind::For || jumpsOut(*Code.Body) ||
        (Code.Acc && !Code.Acc->Privates.empty()))
      return false;
    constexpr uint64_t GangSized = 2048;
    return anyStmt(*Code.Body, [&](const Stmt &S) {
      return isNest(S) && (Loops.factsOf(S).Shape->MostTrips > GangSized || holdsNest(*S.Body));
    });
  }

  std::vector<Step> planSequence(llvm::ArrayRef<Stmt *> Statements) {
    std::vector<Step> Steps;
    std::vector<Stmt *> Serial;
    append(Statements, Steps, Serial);
    flush(Steps, Serial);
    return Steps;
  }

  void append(llvm::ArrayRef<Stmt *> Statements, std::vector<Step> &Steps,
              std::vector<Stmt *> &Serial) {
    for (Stmt *Code : Statements) {
      if (Code->Kind == StmtKind::Block && holdsNest(*Code)) {
        append(Code->Children, Steps, Serial);
      } else if (Code->Kind == StmtKind::Declare) {
        declare(*Code, Serial);
      } else if (isNest(*Code)) {
        flush(Steps, Serial);
        Steps.push_back(launch(*B.block({Code}), Code->Loc, Level::Gang));
      } else if (isDriven(*Code)) {
        Step Control = drive(*Code, Steps, Serial);
        flush(Steps, Serial);
        Steps.push_back(std::move(Control));
      } else if (Code->Kind != StmtKind::Comment) {
        Serial.push_back(Code);
      }
    }
  }

  void flush(std::vector<Step> &Steps, std::vector<Stmt *> &Serial) {
    if (!Serial.empty())
      Steps.push_back(launch(*B.block(Serial), Serial.front()->Loc, Level::Worker));
    Serial.clear();
  }

  void declare(const Stmt &Code, std::vector<Stmt *> &Serial) {
    const Variable *Var = Code.Var;
    const Expr *Known = Code.Value && !Var->Ty->isPointer() ? Host.exact(*B.load(Var)) : nullptr;
    Plan.Variables[Var] = {.Var = Var,
                           .Mode = Known ? Passing::Computed : Passing::Carried,
                           .Definition = Known,
                           .Distinct = true};
    if (Code.Value && !Known) {
      Builder At(Context.M, Code.Loc);
      Serial.push_back(At.evaluate(At.assign(At.variable(Var), Code.Value)));
    }
  }

  Step drive(Stmt &Code, std::vector<Step> &Steps, std::vector<Stmt *> &Serial) {
    bool IsLoop = Code.Kind == StmtKind::For;
    Step Control{.What = IsLoop ? Step::Kind::Loop : Step::Kind::Branch, .Control = &Code};
    if (IsLoop)
      Control.Reason = Loops.mayBeParallel(Code) ? Loops.factsOf(Code).Obstacle : "";
    std::vector<Stmt *> Body = Code.Body->Children;
    if (IsLoop)
      Control.Shape = hostShape(Code);
    else
      Control.Condition = Host.exact(*Code.Value);

    if (Control.Shape) {
      const Variable *Counter = Control.Shape->Counter;
      Host.addCounter(Counter);
      Plan.Variables[Counter] = {.Var = Counter, .Mode = Passing::Computed};
    } else if (!Control.Condition) {
      Builder At(Context.M, Code.Loc);
      if (Code.Init)
        append({Code.Init}, Steps, Serial);
      if (Code.Step)
        Body.push_back(At.evaluate(Code.Step));
      Control.Flag = At.temporary("condition", Context.M.boolType());
      Plan.Variables[Control.Flag] = {.Var = Control.Flag, .Mode = Passing::Carried};
      const Expr *Condition = Code.Value ? Code.Value : At.boolean(true);
      flush(Steps, Serial);
      Control.Test = planSequence({At.evaluate(At.assign(At.variable(Control.Flag), Condition))});
    }
    flush(Steps, Serial);
    Control.Body = planSequence(Body);
    if (Code.Else)
      Control.Else = planSequence(Code.Else->Children);
    return Control;
  }

  /// Loop's shape in the host's terms, if the counter can be the launcher's alone.
  std::optional<LoopShape> hostShape(const Stmt &Loop) const {
    std::optional<LoopShape> Shape =
        llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, Loop));
    if (!Shape || !Shape->Counter->Ty->isInteger() || Context.LiveOut.contains(Shape->Counter))
      return std::nullopt;
    auto Mentions = [&](const Stmt &Code) {
      unsigned Count = 0;
      forEachExpr(Code, [&](const Expr &E) { Count += E.Var == Shape->Counter; });
      return Count;
    };
    if (Mentions(Loop) != Mentions(*Region.Body))
      return std::nullopt;
    Shape->First = Host.exact(*Shape->First);
    Shape->Step = Host.exact(*Shape->Step);
    Shape->TripCount = Host.exact(*Shape->TripCount);
    return Shape->First && Shape->Step && Shape->TripCount ? Shape : std::nullopt;
  }

  Step launch(const Stmt &Body, const Location &Where, Level Outermost) {
    ScheduleRequest Request{.Outermost = Outermost,
                            .GangsAreStated = !Region.NumGangs.empty(),
                            .WorkersAreStated = Region.NumWorkers.has_value(),
                            .LanesAreStated = Region.VectorLength.has_value()};
    Schedule Best = scheduleLoops(Loops, Body, Request);
    if (!isTestable(Best.Needs)) {
      Request.AllowsConditions = false;
      Best = scheduleSafely(Body, Request);
    }
    for (const Expr *&Assumption : Best.Needs.Assumptions)
      Assumption = Host.exact(*Assumption);
    unsigned Number = addKernel(Body, Where, std::move(Best), "");
    KernelPlan &Kernel = Plan.Kernels[Number];

    addSlices(Kernel);
    if (const Expr *Few = fewTrips(Kernel)) {
      ScheduleRequest Narrow = Request;
      Narrow.PrefersInnerLanes = true;
      Schedule Other = scheduleLoops(Loops, Body, Narrow);
      if (Other.Needs.empty())
        Kernel.Variants.push_back(
            {Few, {addKernel(Body, Where, std::move(Other), "the outer loop is short")}});
    }
    if (!Kernel.Loops.Needs.empty()) {
      Request.AllowsConditions = false;
      Kernel.Fallback = addKernel(
          Body, Where, scheduleSafely(Body, Request),
          Kernel.Loops.Needs.MustNotOverlap.empty() ? "iterations may conflict" : "arrays overlap");
    }
    return {.Kernel = Number};
  }

  void addSlices(KernelPlan &Kernel) {
    std::optional<SplitNest> Sliced = splitReduction(Loops, Host, Kernel);
    if (!Sliced || !isTestable(Sliced->Needs))
      return;
    auto Add = [&](const Stmt &Body, llvm::StringRef Purpose) {
      LoopContext Within{Context.M,
                         Context.Use,
                         Context.Options,
                         Context.Diags,
                         Body,
                         &Construct,
                         Context.Written,
                         Context.LiveOut,
                         Context.Unaliased,
                         Context.GangOwned,
                         Context.Sections,
                         Context.SharedGlobals};
      LoopClassifier Own(Within);
      return addKernel(Body, Kernel.Loc, scheduleLoops(Own, Body, {.AllowsConditions = false}),
                       Purpose);
    };
    Variant Choice{Sliced->Pays, {}, Sliced->Partials, Sliced->Needs};
    Choice.Kernels.push_back(Add(*Sliced->Slices, "gangs share a long inner loop"));
    if (Sliced->Totals) {
      Plan.Kernels.back().OnlyPrepares = true;
      Plan.Kernels.back().Reductions.clear();
      Plan.Kernels.back().Launch.OneWave = false;
      Choice.Kernels.push_back(Add(*Sliced->Totals, "gangs have shared a long inner loop"));
    }
    for (const Variable *Var : Sliced->Partials)
      Plan.Variables[Var] = {
          .Var = Var, .Mode = Passing::Carried, .OnDemand = true, .Distinct = true};
    Kernel.Variants.push_back(std::move(Choice));
  }

  /// In a kernels region, the code around a gang loop must not be repeated by every gang.
  Schedule scheduleSafely(const Stmt &Body, ScheduleRequest Request) {
    if (Context.is(ConstructKind::Kernels) && Request.Outermost == Level::Gang &&
        !Loops.factsOf(*Body.Children.front()).Needs.empty())
      Request.Outermost = Level::Worker;
    return scheduleLoops(Loops, Body, Request);
  }

  /// Whether the launcher knows all that Needs speaks of. It cannot bound what the pointers inside
  /// a record reach.
  bool isTestable(const LaunchConditions &Needs) const {
    if (Needs.empty())
      return true;
    const Uses &All = Context.Use.ofFinal(*Region.Body);
    auto IsBounded = [&](const Variable *Var) {
      return llvm::any_of(Region.Captures, [&](const Capture &C) { return C.Var == Var; }) &&
             (Var->Ty->isPointer() ||
              (!All.ReadThrough.contains(Var) && !All.WrittenThrough.contains(Var)));
    };
    return llvm::all_of(Needs.Assumptions, [&](const Expr *E) { return Host.exact(*E); }) &&
           llvm::all_of(Needs.MustNotOverlap, [&](const auto &Pair) {
             return IsBounded(Pair.first) && IsBounded(Pair.second);
           });
  }

  /// When to prefer a kernel whose inner loops have the lanes; null if never.
  const Expr *fewTrips(const KernelPlan &Kernel) const {
    for (const auto &[Loop, Outer] : Kernel.Loops.Loops) {
      if (!Outer.Gang || Outer.Spread != Split::Threads ||
          (Loop->Acc && (Loop->Acc->Vector || Loop->Acc->Worker || Loop->Acc->Gang)))
        continue;
      const Expr *Trips = estimateTrips(Outer, Host, Context.M);
      const Expr *Few =
          Trips ? B.binary(Operator::Less, Trips, B.integer(B.uint64(), FewOuterTrips)) : nullptr;
      if (!Few || constantValue(*Few) == 0)
        continue;
      for (const Stmt *Inner : outermostLoops(*Outer.Nest.back().Loop->Body)) {
        if (!Loops.isStatedParallel(*Inner) || !Loops.factsOf(*Inner).Parallel)
          continue;
        const Expr *InnerTrips = Host.estimate(*Loops.factsOf(*Inner).Shape->TripCount);
        const Expr *Many = InnerTrips ? B.binary(Operator::GreaterEqual, InnerTrips,
                                                 B.integer(B.uint64(), ManyInnerTrips))
                                      : nullptr;
        if (Many && constantValue(*Many) != 0)
          return B.binary(Operator::LogicalAnd, Few, Many);
      }
    }
    return nullptr;
  }

  unsigned addKernel(const Stmt &Body, const Location &Where, Schedule Chosen,
                     llvm::StringRef Purpose) {
    KernelPlan &Kernel = Plan.Kernels.emplace_back();
    bool IsWholeRegion = Region.Combined || &Body == Region.Body;
    Kernel.Loc = IsWholeRegion ? Construct.Loc : Where;
    Kernel.Body = &Body;
    Kernel.Loops = std::move(Chosen);
    Kernel.Purpose = Purpose;
    Kernel.Name = nameKernel(Construct, Kernel.Loc, Names);
    Kernel.WouldSpill = Context.Options.Untuned.contains({Kernel.Loc.File.str(), Kernel.Loc.Line});
    if (Kernel.WouldSpill)
      llvm::for_each(llvm::make_second_range(Kernel.Loops.Loops), dropUnrollAndJam);
    collectReductions(Kernel);
    Kernel.Launch = planLaunch(Kernel, Region, Host, Context.M);
    if (Context.is(ConstructKind::Serial))
      Kernel.Launch = {};
    return Plan.Kernels.size() - 1;
  }

  void collectReductions(KernelPlan &Kernel) const {
    for (const PrivateItem &Item : Region.Reductions)
      Kernel.Reductions.push_back({{.Item = Item, .AcrossGangs = true}, /*OfConstruct=*/true});
    for (const auto &[Loop, Each] : Kernel.Loops.Loops)
      for (const ReductionPlan &Reduction : Each.Reductions)
        if (Reduction.AcrossGangs &&
            llvm::none_of(Kernel.Reductions, [&](const GangReduction &Other) {
              return sameReduction(Other.Reduction.Item, Reduction.Item);
            }))
          Kernel.Reductions.push_back({Reduction});
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  HostValues &Host;
  llvm::StringSet<> &Names;
  RegionPlan &Plan;
  const ir::Construct &Construct;
  const ir::Region &Region;
  Builder B;
};

} // namespace

std::string nameKernel(const Construct &Source, const Location &Where, llvm::StringSet<> &Taken) {
  std::string Stem = identifierFrom(Source.Function) + "_" + std::to_string(Where.Line) + "_gpu";
  std::string Name = Stem;
  for (unsigned Suffix = 2; !Taken.insert(Name).second; ++Suffix)
    Name = Stem + "_" + std::to_string(Suffix);
  return Name;
}

const LoopPlan *soleGangLoop(const LoopContext &Context, const KernelPlan &Kernel) {
  if (Kernel.Loops.Loops.empty())
    return nullptr;
  const LoopPlan &First = Kernel.Loops.Loops.front().second;
  return First.Gang && First.GangDimension == 1 && !First.GangChunk &&
                 isWholeKernel(Context, *Kernel.Body, *First.Loop)
             ? &First
             : nullptr;
}

void planKernels(LoopClassifier &Loops, HostValues &Host, llvm::StringSet<> &Names,
                 RegionPlan &Plan) {
  KernelPlanner(Loops, Host, Names, Plan).run();
}

} // namespace gangway
