#include "Plan/Schedule/Kernels.h"

#include "Analysis/Memory/Liveness.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/Launch.h"
#include "Plan/Schedule/Nests.h"
#include "Plan/Schedule/Scheduler.h"
#include "Plan/Schedule/StatedSizes.h"

namespace gangway {

using namespace ir;

namespace {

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

/// Gives Object the Value of its declaration. That of an array is all zeros, and cannot be
/// assigned.
Stmt *initialize(const Builder &B, const Expr *Object, const Expr *Value) {
  if (!Object->Ty->isArray())
    return B.evaluate(B.assign(Object, Value));
  const Type *Bytes = B.M.pointerType(B.M.voidType());
  return B.evaluate(B.intrinsic(Intrinsic::Memset, Bytes,
                                {B.cast(Bytes, B.decay(Object)), B.integer(B.int32(), 0),
                                 B.integer(B.uint64(), static_cast<int64_t>(Object->Ty->Size))}));
}

class KernelPlanner {
public:
  KernelPlanner(LoopClassifier &Classifier, HostValues &Values, const BodyRequest &Given,
                RegionPlan &Result)
      : Loops(Classifier), Context(Classifier.Context), Scope(*Context.Scope), Host(Values),
        Asked(Given), Plan(Result), Construct(*Result.Construct), Region(*Construct.Compute),
        B(Context.M, Construct.Loc) {}

  std::vector<Step> run() {
    const bool IsKernels = Context.is(ConstructKind::Kernels);
    if (IsKernels ? canSplit() : Asked.IsSequence)
      return planSequence(Scope.Children);
    return {launch(Scope, Construct.Loc, IsKernels ? Level::Worker : Level::Gang)};
  }

private:
  /// Jumps, and storage or pointers that only one kernel can hold, keep a region in one piece.
  bool canSplit() const {
    bool MovesPointer = llvm::any_of(Region.Captures, [&](const Capture &Each) {
      return Each.Var->Ty->isPointer() && Context.Written.contains(Each.Var) &&
             isLiveIn(Context.Use, *Each.Var, Scope);
    });
    return !MovesPointer && !spansStatements(Scope);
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
    return anyStmt(*Code.Body, [&](const Stmt &S) {
      return isNest(S) && (Loops.factsOf(S).Shape->MostTrips > target::MostTripsForOneGang ||
                           holdsNest(*S.Body));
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
      if (Code->Kind == StmtKind::Block && Code->Children.size() > 1 &&
          Code->Children.back()->IsIdempotent && isNest(*Code->Children.front())) {
        flush(Steps, Serial);
        Steps.push_back(launch(*Code, Code->Loc, Level::Gang));
      } else if (Code->Kind == StmtKind::Block && holdsNest(*Code)) {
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
    Plan.Variables[Var] = {
        .Var = Var, .Mode = Known ? Passing::Computed : Passing::Carried, .Definition = Known};
    if (Code.Value && !Known) {
      Builder At(Context.M, Code.Loc);
      Serial.push_back(initialize(At, At.variable(Var), Code.Value));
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
    if (countMentions(Loop, Shape->Counter) != countMentions(Scope, Shape->Counter))
      return std::nullopt;
    Shape->First = Host.exact(*Shape->First);
    Shape->Step = Host.exact(*Shape->Step);
    Shape->TripCount = Host.exact(*Shape->TripCount);
    return Shape->First && Shape->Step && Shape->TripCount ? Shape : std::nullopt;
  }

  /// If the best schedule rests on conditions, a safe one stands behind it.
  Step launch(const Stmt &Body, const Location &Where, Level Outermost) {
    ScheduleRequest Request = requestFor(Loops, Body, Outermost);
    Schedule Best = scheduleLoops(Loops, Body, Request);
    if (!isTestable(Host, Best.Conditions) ||
        (!Asked.Failed.empty() && Best.Conditions.imply(Asked.Failed)))
      Best = scheduleSafely(Body, Request);
    for (const Expr *&Assumption : Best.Conditions.Assumptions)
      Assumption = Host.current(*Assumption);
    const LaunchConditions Conditions = Best.Conditions;

    Step Result{.Kernel = static_cast<unsigned>(Plan.Kernels.size())};
    auto Add = [&](Schedule Chosen, llvm::StringRef Purpose) {
      bool IsWholeRegion = Region.Combined || &Body == &Scope;
      KernelPlan &Kernel = Plan.Kernels.emplace_back(planKernel(
          Context, Host, Body, IsWholeRegion ? Construct.Loc : Where, std::move(Chosen)));
      Kernel.Purpose = Purpose;
      Result.Variants.push_back(
          {.Conditions = Kernel.Loops.Conditions, .Kernels = {KernelVersion(Kernel)}});
      Result.Variants.back().Conditions.add(Asked.Holding);
    };
    Add(std::move(Best), Asked.Purpose);
    if (!Conditions.empty() && !Asked.HasFallback)
      Add(scheduleSafely(Body, Request),
          Conditions.MustNotOverlap.empty() ? "iterations may conflict" : "arrays overlap");
    return Result;
  }

  /// A schedule that assumes nothing. If the outermost loop of a kernels region then runs in order,
  /// the loops inside it get no gangs, since every gang would repeat the code around them.
  Schedule scheduleSafely(const Stmt &Body, ScheduleRequest Request) {
    Request.AllowsConditions = false;
    if (Context.is(ConstructKind::Kernels) && Request.Outermost == Level::Gang &&
        !Loops.factsOf(*Body.Children.front()).Conditions.empty())
      Request.Outermost = Level::Worker;
    return scheduleLoops(Loops, Body, Request);
  }

  LoopClassifier &Loops;
  const LoopContext &Context;
  const Stmt &Scope;
  HostValues &Host;
  const BodyRequest &Asked;
  RegionPlan &Plan;
  const ir::Construct &Construct;
  const ir::Region &Region;
  Builder B;
};

} // namespace

std::vector<Step> planKernels(LoopClassifier &Loops, HostValues &Host, const BodyRequest &Request,
                              RegionPlan &Plan) {
  return KernelPlanner(Loops, Host, Request, Plan).run();
}

KernelPlan planKernel(const LoopContext &Context, HostValues &Host, const Stmt &Body,
                      const Location &Where, Schedule Loops) {
  const Region &Region = *Context.Construct->Compute;
  KernelPlan Kernel{
      .Loc = Where, .Body = &Body, .Loops = std::move(Loops), .Aliases = Context.Aliases};
  for (const PrivateItem &Item : Region.Reductions)
    Kernel.Reductions.push_back({{.Item = Item, .AcrossGangs = true}, /*OfConstruct=*/true});
  for (const auto &[Loop, Each] : Kernel.Loops.Loops)
    for (const ReductionPlan &Reduction : Each.Reductions)
      if (Reduction.AcrossGangs &&
          llvm::none_of(Kernel.Reductions, [&](const GangReduction &Other) {
            return sameReduction(Other.Reduction.Item, Reduction.Item);
          }))
        Kernel.Reductions.push_back({Reduction});
  if (!Context.is(ConstructKind::Serial))
    Kernel.Launch =
        planLaunch(Kernel, Region, &Body == Context.Scope && !Context.is(ConstructKind::Kernels),
                   Host, Context.M);
  return Kernel;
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

bool isTestable(const HostValues &Host, const LaunchConditions &Conditions) {
  return llvm::all_of(Conditions.Assumptions,
                      [&](const Expr *Each) { return Host.current(*Each); });
}

} // namespace gangway
