#include "Plan/Schedule/Multicore.h"

#include "IR/Walk.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

using namespace ir;

namespace {

bool encloses(const Stmt &Outer, const Stmt &Inner) {
  return anyStmt(Outer, [&](const Stmt &Each) { return &Each == &Inner; });
}

/// Whether the loop's own stores may change its trip count where Conditions do not hold.
bool mayChangeBounds(const LoopShape &Shape, const LaunchConditions &Conditions) {
  return anyExpr(*Shape.TripCount, [&](const Expr &E) {
    const Variable *Var = loadedVariable(E);
    return E.Kind == ExprKind::Load && (!Var || Conditions.testsStorageOf(*Var));
  });
}

/// An inlined `+=` of a class updates a member of the object that a clause reduces.
bool isPartOfAnother(const ReductionPlan &Reduction, const LoopPlan &Loop) {
  const Expr *Object = Reduction.Item.Object;
  while (Reduction.Inferred && Object->Kind == ExprKind::Member)
    if (findReduction(Loop.Reductions, *(Object = &Object->operand())))
      return true;
  return false;
}

/// The variable, such as a std::complex, of which Object is the only member; or else Object.
const Expr &wrapperOf(const Expr &Object) {
  const Expr *Whole = &Object;
  while (Whole->Kind == ExprKind::Member && Whole->operand().Ty->Fields.size() == 1)
    Whole = &Whole->operand();
  if (!plainVariable(*Whole) || Whole->Var->IsReference)
    Whole = &Object;
  return *Whole;
}

/// Whether Loop has inferred copies that may be right only under Conditions.
bool hasTestedCopies(const LoopPlan &Loop, const LaunchConditions &Conditions) {
  const auto IsTested = [&](const PrivatePlan &Copy) {
    const Variable *Var = Copy.Item.Object->Var;
    return Copy.Inferred && Var && Conditions.testsStorageOf(*Var);
  };
  return llvm::any_of(Loop.Privates, IsTested) ||
         llvm::any_of(Loop.Reductions, [](const ReductionPlan &Each) { return Each.Inferred; });
}

SharedLoop shareOf(const LoopPlan &Loop) {
  SharedLoop Shared{.Dimension = Loop.GangDimension, .Forwarded = Loop.Loop->Forwarded};
  // The statements between collapsed loops would run once for each gang that has part of a row.
  const bool Collapses = !(Loop.Loop->Acc && Loop.Loop->Acc->ForceCollapse) &&
                         llvm::all_of(Loop.Privates, [](const PrivatePlan &Private) {
                           return Private.How == PrivatePlan::Kind::Fresh;
                         });
  for (const NestedLoop &Member : llvm::ArrayRef(Loop.Nest).take_front(Collapses ? SIZE_MAX : 1))
    Shared.Nest.push_back(Member.Loop->Loc);
  return Shared;
}

class TeamPlanner {
public:
  explicit TeamPlanner(const RegionPlan &Planned)
      : Plan(Planned), IsKernels(Planned.Construct->Kind == ConstructKind::Kernels) {}

  RegionTeams run() {
    if (Plan.Construct->Kind != ConstructKind::Serial)
      visit(Plan.Steps);
    return std::move(Result);
  }

private:
  void visit(llvm::ArrayRef<Step> Steps) {
    for (const Step &Each : Steps) {
      if (Each.What == Step::Kind::Launch)
        visit(Plan.Kernels[Each.Kernel]);
      else if (!Each.Reason.empty())
        refuse(*Each.Control, Each.Reason);
      visit(Each.Body);
      visit(Each.Else);
    }
  }

  void refuse(const Stmt &Loop, const std::string &Why) {
    Result.Refusals.push_back(
        {Remark::Kind::Parallelism, Loop.Loc.Line, "Loop is not parallelized: " + Why});
  }

  void visit(const KernelPlan &Kernel) {
    TeamPlan Whole{.CallsGangRoutine = Kernel.Loops.OutermostCall == Level::Gang};
    Whole.Dimension = std::max(Kernel.Loops.CallDimension, 1U);
    for (const GangReduction &Each : Kernel.Reductions)
      if (Each.OfConstruct)
        Whole.Reductions.push_back({Each.Reduction, /*OfConstruct=*/true});
    const Stmt *Outer = nullptr;
    for (const auto &[Statement, Loop] : Kernel.Loops.Loops) {
      const bool IsInner = Outer && encloses(*Outer, *Statement);
      if (!IsInner && !Loop.Obstacle.empty())
        refuse(*Statement, Loop.Obstacle + (Loop.Remedy.empty() ? "" : "; " + Loop.Remedy));
      if (!Loop.Gang || (IsInner && IsKernels))
        continue;
      Outer = IsInner ? Outer : Statement;
      addLoop(Kernel, Loop, IsKernels ? Result.Teams.emplace_back(Whole) : Whole);
    }
    if (!IsKernels && (Kernel.Loops.usesGangs() || !Plan.Construct->Compute->NumGangs.empty()))
      Result.Teams.push_back(std::move(Whole));
  }

  bool isStated(const Stmt &Loop) const {
    return Loop.Acc && (Loop.Acc->Mode == LoopClauses::Order::Independent ||
                        (Loop.Acc->Mode == LoopClauses::Order::Unstated && !IsKernels));
  }

  void addLoop(const KernelPlan &Kernel, const LoopPlan &Loop, TeamPlan &Team) const {
    if (Team.Loops.empty())
      Team.Dimension = Loop.GangDimension;
    SharedLoop &Shared = Team.Loops.emplace_back(shareOf(Loop));
    const LaunchConditions &Conditions = Kernel.Loops.Conditions;
    const bool IsConditional = !Conditions.empty();
    const bool IsTested = IsConditional && hasTestedCopies(Loop, Conditions);
    if (!isStated(*Loop.Loop) || IsTested) {
      Team.Proved = true;
      Team.Conditions = Conditions;
      const LoopShape &Shape = Loop.Nest.front().Shape;
      Shared.HasSteadyBounds =
          !IsConditional || (!mayChangeBounds(Shape, Conditions) && !Shape.Requires);
    }
    // The stated loops need no test, and a loop that fails one must be as it was written.
    if ((Loop.Proved && IsConditional) || IsTested)
      Shared.Nest.resize(1);
    addCopies(Loop, Shared);
    for (const ReductionPlan &Each : Loop.Reductions)
      if (Each.AcrossGangs && !isPartOfAnother(Each, Loop)) {
        Shared.Reductions.push_back(Team.Reductions.size());
        Team.Reductions.push_back(describe(Each, *Loop.Loop));
      }
  }

  void addCopies(const LoopPlan &Loop, SharedLoop &Shared) const {
    VariableSet Settled;
    forEachStmt(*Loop.Loop, [&](const Stmt &Each) {
      if (Each.Kind == StmtKind::Declare)
        Settled.insert(Each.Var);
    });
    const auto Add = [&](const Variable *Var, const PrivatePlan &Copy) {
      if (Var && Settled.insert(Var) && Copy.Inferred && isSharedByGangs(*Var))
        Shared.Copies.push_back(Copy);
    };
    for (const PrivatePlan &Each : Loop.Privates)
      Add(plainVariable(*Each.Item.Object), Each);
    for (const NestedLoop &Member : Loop.Nest)
      forEachExpr(*Member.Loop->Step, [&](const Expr &E) {
        if (E.Var == Member.Shape.Counter)
          Add(E.Var, {.Item = {.Text = E.Var->Name, .Object = &E}, .Inferred = true});
      });
  }

  bool isSharedByGangs(const Variable &Var) const {
    const Passing Mode = Plan.Variables.lookup(&Var).Mode;
    return IsKernels || Mode == Passing::Mapped || Mode == Passing::Result;
  }

  static TeamReduction describe(const ReductionPlan &Reduction, const Stmt &Loop) {
    TeamReduction Described{Reduction};
    const Expr &Object = *Reduction.Item.Object;
    if (Reduction.Inferred && !Reduction.Item.Length)
      Described.Reduction.Item.Object = &wrapperOf(Object);
    forEachExpr(Loop, [&](const Expr &E) {
      Described.Mentions += E.Kind == Object.Kind && equal(E, Object);
      if (E.Kind == ExprKind::Assign && Described.Update.Line == 0 && equal(E.operand(), Object))
        Described.Update = E.Loc;
    });
    return Described;
  }

  const RegionPlan &Plan;
  const bool IsKernels;
  RegionTeams Result;
};

} // namespace

RegionTeams planTeams(const RegionPlan &Region) { return TeamPlanner(Region).run(); }

std::vector<SharedLoop> sharedLoopsOf(const RoutinePlan &Routine) {
  std::vector<SharedLoop> Loops;
  for (const LoopPlan &Each : llvm::make_second_range(Routine.Loops.Loops))
    if (Each.Gang) {
      Loops.push_back(shareOf(Each));
      Loops.back().Nest.resize(1);
    }
  return Loops;
}

} // namespace gangway
