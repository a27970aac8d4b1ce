#include "Plan/Schedule/Nests.h"

#include "Analysis/Loops/Strides.h"
#include "IR/Walk.h"
#include "Plan/Model/Target.h"

namespace gangway {

using namespace ir;

namespace {

void addToNest(LoopClassifier &Loops, LoopPlan &Plan, const Stmt &Loop,
               LaunchConditions &Conditions) {
  const LoopFacts &Facts = Loops.factsOf(Loop);
  Plan.Nest.push_back({.Loop = &Loop, .Shape = *Facts.Shape});
  Plan.Proved |= Facts.Proved;
  Conditions.add(Facts.Conditions);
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
bool isRectangular(const LoopContext &Context, const LoopPlan &Plan, const LoopShape &Inner) {
  Uses Outer = Context.Use.of(*Plan.Loop);
  return llvm::none_of(std::array{Inner.First, Inner.Step, Inner.TripCount}, [&](const Expr *E) {
    return anyExpr(*E, [&](const Expr &Part) {
      return Part.Var && Part.Var->Ty->isScalar() &&
             (Outer.Written.contains(Part.Var) || Outer.Declared.contains(Part.Var));
    });
  });
}

/// The variable that Code declares, or the one of Plan's fresh privates that it assigns to.
const Variable *definedBy(const Stmt &Code, const LoopPlan &Plan) {
  if (Code.Kind == StmtKind::Declare)
    return Code.Count ? nullptr : Code.Var;
  if (Code.Kind != StmtKind::Evaluate || Code.Value->Kind != ExprKind::Assign)
    return nullptr;
  const Variable *Var = plainVariable(Code.Value->operand());
  const auto IsOwn = [&](const PrivatePlan &Each) {
    return Each.How == PrivatePlan::Kind::Fresh && Each.Item.Object->Var == Var;
  };
  return llvm::any_of(Plan.Privates, IsOwn) ? Var : nullptr;
}

/// The loop that is all of Body, but for comments and for values that may be worked out again in
/// each of its iterations. With Force, any other statements may stand beside it.
const Stmt *soleInnerLoop(const LoopContext &Context, const LoopPlan &Plan, const Stmt &Body,
                          bool Force) {
  if (Body.Children.size() == 1 && Body.Children.front()->Kind == StmtKind::Block)
    return soleInnerLoop(Context, Plan, *Body.Children.front(), Force);
  const Stmt *Inner = nullptr;
  VariableSet Values;
  for (const Stmt *Child : Body.Children) {
    if (Child->Kind == StmtKind::For) {
      if (Inner)
        return nullptr;
      Inner = Child;
    } else if (!Force && Child->Kind != StmtKind::Comment) {
      Uses Own = Context.Use.of(*Child);
      const Variable *Var = definedBy(*Child, Plan);
      if (Inner || !Var || Own.readsMemory() || Own.hasOtherEffects() ||
          Own.Written.size() > Own.Written.count(Var) || Own.Read.contains(Var) ||
          !Var->Ty->isScalar())
        return nullptr;
      Values.insert_range(Own.Read);
      if (Child->Value)
        Values.insert(Var);
    }
  }
  if (Inner && !Values.empty()) {
    Uses Within = Context.Use.of(*Inner);
    if (llvm::any_of(Values, [&](const Variable *V) { return Within.Written.contains(V); }))
      return nullptr;
  }
  return Inner;
}

/// Whether Loop stores, and all its accesses that move walk along memory.
bool storesAlong(const LoopContext &Context, const Stmt &Loop, const LoopShape &Shape) {
  std::vector<StridedAccess> Accesses = analyzeStrides(Context.M, Context.Use, Loop, Shape);
  return llvm::any_of(Accesses, [](const StridedAccess &A) { return A.IsWrite; }) &&
         llvm::all_of(Accesses, [](const StridedAccess &A) {
           return A.Step == Stride::Unit || (A.Step == Stride::Invariant && !A.IsWrite);
         });
}

} // namespace

bool statesLevel(const Stmt &Loop) {
  return Loop.Acc && (Loop.Acc->Gang || Loop.Acc->Worker || Loop.Acc->Vector);
}

bool isWholeKernel(const LoopContext &Context, const Stmt &Code,
                   llvm::ArrayRef<const Stmt *> Loops) {
  return llvm::all_of(Code.Children, [&](const Stmt *Child) {
    if (Child->Kind == StmtKind::Block)
      return isWholeKernel(Context, *Child, Loops);
    if (Child->Kind != StmtKind::Declare)
      return llvm::is_contained(Loops, Child) || Child->Kind == StmtKind::Comment ||
             Child->IsIdempotent;
    Uses Own = Context.Use.of(*Child);
    return !Own.hasOtherEffects() && !Own.readsMemory() && Own.Written.size() <= 1 &&
           llvm::all_of(Own.Read, [&](const Variable *Var) {
             return Var->Ty->isScalar() && !Context.LiveOut.contains(Var);
           });
  });
}

void collapseAsStated(LoopClassifier &Loops, const ScheduleRequest &Request, LoopPlan &Plan,
                      LaunchConditions &Conditions) {
  const LoopContext &Context = Loops.Context;
  // A kernel's other variants would only repeat the diagnostics.
  bool IsFirstAttempt = Request.AllowsConditions && !Request.PrefersInnerLanes;
  addToNest(Loops, Plan, *Plan.Loop, Conditions);
  const LoopClauses *Acc = Plan.Loop->Acc;
  if (!Acc)
    return;
  const char *Clause = Acc->Tile.empty() ? "collapse" : "tile";
  size_t Depth = std::max<size_t>(Acc->Collapse, Acc->Tile.size());
  while (Plan.Nest.size() < Depth) {
    const Stmt &Body = Plan.body();
    const Stmt *Inner = soleInnerLoop(Context, Plan, Body, Acc->ForceCollapse);
    if (outermostLoops(Body).size() != 1 || outermostLoops(Body).front()->Acc) {
      if (IsFirstAttempt)
        Context.Diags.error(Acc->Loc, llvm::Twine("'") + Clause + "' needs " + llvm::Twine(Depth) +
                                          " nested 'for' loops, of which only the first has a "
                                          "directive");
      return;
    }
    // What is left out of the nest is still parallel, and is scheduled on its own.
    if (!Inner || !Loops.isParallel(*Inner, Request) ||
        !isRectangular(Context, Plan, *Loops.factsOf(*Inner).Shape)) {
      if (IsFirstAttempt && (!Inner || Loops.isParallel(*Inner, Request)))
        Context.Diags.warning(outermostLoops(Body).front()->Loc,
                              llvm::Twine("this loop is left out of the '") + Clause +
                                  "' clause, because " +
                                  (Inner ? "its bounds change in the outer loop"
                                         : "other statements stand beside it"));
      return;
    }
    addToNest(Loops, Plan, *Inner, Conditions);
  }
  Builder B(Context.M, Acc->Loc);
  for (auto [Position, Size] : llvm::enumerate(Acc->Tile))
    Plan.Nest[Acc->Tile.size() - 1 - Position].Tile =
        Size ? Size
             : B.integer(B.int32(),
                         Position == 0 ? target::DefaultTileWidth : target::DefaultTileHeight);
}

void collapseFurther(LoopClassifier &Loops, const ScheduleRequest &Request, StatedLevels Levels,
                     LoopPlan &Plan, LaunchConditions &Conditions) {
  const LoopContext &Context = Loops.Context;
  auto KeepsValue = [](const PrivatePlan &P) { return P.How != PrivatePlan::Kind::Fresh; };
  while (!Plan.Nest.back().Tile && llvm::none_of(Plan.Privates, KeepsValue)) {
    const Stmt *Inner = soleInnerLoop(Context, Plan, Plan.body(), /*Force=*/false);
    if (!Inner || (statesLevel(*Inner) && Levels == StatedLevels::Keep) ||
        (Inner->Acc && (!Inner->Acc->Tile.empty() || Inner->Acc->ForceCollapse)) ||
        !Loops.isParallel(*Inner, Request))
      return;
    const LoopFacts &Facts = Loops.factsOf(*Inner);
    bool SameReductions = llvm::all_of(Facts.Reductions, [&](const ReductionPlan &R) {
      const ReductionPlan *Outer = findReduction(Plan.Reductions, *R.Item.Object);
      return Outer && Outer->Item.Op == R.Item.Op;
    });
    // A few iterations are cheaper unrolled than divided, unless a directive asks for them or they
    // make the lanes' stores neighbours; and even then, lanes that take turns at an atomic variable
    // gain nothing.
    bool IsTiny =
        Facts.Shape->MostTrips < target::FewestLaneTrips &&
        (!(Loops.isStatedParallel(*Inner) || storesAlong(Context, *Inner, *Facts.Shape)) ||
         Context.Use.of(*Inner).Atomic);
    if (!SameReductions || IsTiny || llvm::any_of(Facts.Privates, KeepsValue) ||
        !isRectangular(Context, Plan, *Facts.Shape))
      return;
    addToNest(Loops, Plan, *Inner, Conditions);
  }
}

std::optional<LoopShape> uniformShape(const LoopContext &Context, const LoopPlan &Loop,
                                      const Stmt &Inner) {
  std::optional<LoopShape> Shape =
      llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, Inner));
  const Uses &Outer = Context.Use.ofFinal(*Loop.Loop);
  auto Varies = [&](const Expr *Bound) {
    return anyExpr(*Bound, [&](const Expr &E) { return E.Var && Outer.Written.contains(E.Var); });
  };
  if (!Shape || llvm::any_of(std::array{Shape->First, Shape->Step, Shape->TripCount}, Varies))
    return std::nullopt;
  return Shape;
}

std::vector<std::string> cachedArrays(const Stmt &Code) {
  std::vector<std::string> Names;
  forEachStmt(Code, [&](const Stmt &Each) { llvm::append_range(Names, Each.Cached); });
  return Names;
}

} // namespace gangway
