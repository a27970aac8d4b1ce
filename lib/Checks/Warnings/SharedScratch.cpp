#include "Checks/Warnings/SharedScratch.h"

#include "Analysis/Syntax.h"
#include "IR/Printer.h"
#include "IR/Walk.h"

namespace gangway {

using namespace ir;

namespace {

/// `s.t` for `s.t[i][j]`.
const Expr &withoutSubscripts(const Expr &Object) {
  const Expr *Array = &Object;
  while (Array->Kind == ExprKind::Index && Array->operand().isLValue())
    Array = &Array->operand();
  return *Array;
}

class RaceFinder {
public:
  RaceFinder(UseAnalysis &Use, const RegionPlan &Planned, const KernelPlan &Kernel,
             const LoopPlan &Loop)
      : Plan(Planned), Inside(Use.ofFinal(*Loop.Loop)), Body(*Loop.Nest.back().Loop->Body) {
    const auto Settle = [&](const PrivateItem &Item) {
      Settled.insert(containingVariable(*Item.Object));
    };
    for (const LoopPlan &Each : llvm::make_second_range(Kernel.Loops.Loops)) {
      for (const PrivatePlan &Private : Each.Privates)
        Settle(Private.Item);
      for (const ReductionPlan &Reduction : Each.Reductions)
        Settle(Reduction.Item);
    }
    const Region &Region = *Plan.Construct->Compute;
    llvm::for_each(
        llvm::concat<const PrivateItem>(Region.Privates, Region.Firstprivates, Region.Reductions),
        Settle);
  }

  const Expr *find() { return findIn(Body); }

private:
  /// Looks only at what every iteration runs.
  const Expr *findIn(const Stmt &Code) {
    if (Code.Kind == StmtKind::Evaluate)
      return isScratchStore(*Code.Value) ? Code.Value : nullptr;
    if (const Variable *Counter = steppedVariable(Code); Counter && Code.Init && Code.Value) {
      SameCounters.insert(Counter);
      const bool IsSame = llvm::none_of(std::array{Code.Init->Value, Code.Value, Code.Step},
                                        [&](const Expr *Part) { return !Part || differs(*Part); });
      const Expr *Found = IsSame ? findIn(*Code.Body) : nullptr;
      SameCounters.remove(Counter);
      return Found;
    }
    for (const Stmt *Child : Code.Children) {
      if (const Expr *Found = findIn(*Child))
        return Found;
      if (findExit(*Child, /*IsLoopBody=*/false))
        break;
    }
    return nullptr;
  }

  /// Whether Value may be another in each iteration. Whole itself does not count.
  bool differs(const Expr &Value, const Variable *Whole = nullptr) const {
    return anyExpr(Value, [&](const Expr &Part) {
      return Part.Var ? Part.Var != Whole && Inside.Written.contains(Part.Var) &&
                            !SameCounters.contains(Part.Var)
                      : Part.Kind == ExprKind::Call || Part.Kind == ExprKind::Atomic;
    });
  }

  bool isScratchStore(const Expr &Store) const {
    if (Store.Kind != ExprKind::Assign || Store.Op != Operator::None)
      return false;
    const Expr &Object = Store.operand();
    const Variable *Whole = containingVariable(Object);
    return Whole && !Whole->Ty->isScalar() && !Settled.contains(Whole) &&
           Plan.Variables.lookup(Whole).Mode == Passing::Mapped && !differs(Object, Whole) &&
           differs(Store.operand(1), Whole) && anyExpr(Body, [&](const Expr &Each) {
             return Each.Kind == ExprKind::Load &&
                    equal(withoutSubscripts(Each.operand()), withoutSubscripts(Object));
           });
  }

  const RegionPlan &Plan;
  const Uses &Inside;
  const Stmt &Body;
  VariableSet Settled;      ///< In a private or reduction clause, whole or in part.
  VariableSet SameCounters; ///< Of the inner loops around, which all iterations run alike.
};

} // namespace

void warnOfSharedScratch(UseAnalysis &Use, const RegionPlan &Plan, LoopSet &Reported,
                         Diagnostics &Diags) {
  llvm::SmallPtrSet<const Expr *, 4> Stores;
  for (const KernelPlan &Kernel : Plan.Kernels)
    for (const LoopPlan &Loop : llvm::make_second_range(Kernel.Loops.Loops)) {
      if (!Kernel.Purpose.empty() || !Loop.isPartitioned() || Loop.Proved)
        continue;
      const Expr *Store = RaceFinder(Use, Plan, Kernel, Loop).find();
      if (Store)
        Reported.insert(Loop.Loop);
      if (Store && Stores.insert(Store).second)
        Diags.warning(Store->Loc, "all iterations of the parallel loop at line " +
                                      llvm::Twine(Loop.Loop->Loc.Line) + " share '" +
                                      toString(withoutSubscripts(Store->operand())) +
                                      "', and each overwrites it; name it in a 'private' "
                                      "clause, or declare it in the loop");
    }
}

} // namespace gangway
