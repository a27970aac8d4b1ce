#include "Checks/Warnings/CarriedDependences.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"
#include "Plan/Data/Captures.h"

namespace gangway {

using namespace ir;

namespace {

/// The bytes by which Offset moves as the loop's counter grows by one, or their negative.
Polynomial strideIn(const Polynomial &Offset, const EnclosingLoop &Loop) {
  return Offset.coefficientOf(Loop.Progress.terms().rbegin()->first.front());
}

/// Settles the commonest pairs without isl: both stay in the row or the element that the counter of
/// the loop at Depth picks.
bool stayInOwnPart(const Access &Write, const Access &Other, size_t Depth) {
  const EnclosingLoop &Loop = Write.Loops[Depth];
  for (const auto [Hop, OtherHop] : llvm::zip(Write.Target.Hops, Other.Target.Hops))
    if (Hop == OtherHop && strideIn(Hop, Loop) != 0)
      return true;
  const Polynomial Stride = strideIn(Write.Offset, Loop);
  const std::optional<int64_t> Gap = (Write.Offset - Other.Offset).constant();
  if (!Gap || Stride == 0 || (Stride.constant() && std::abs(*Gap) >= std::abs(*Stride.constant())))
    return false;
  // In `y[i + j]`, an inner loop walks over the elements of other iterations.
  return llvm::none_of(llvm::drop_begin(Write.Loops, Depth + 1), [&](const EnclosingLoop &Inner) {
    const Polynomial Own = Inner.Progress.isValid() ? strideIn(Write.Offset, Inner) : 0;
    return Own == Stride || Own == 0 - Stride;
  });
}

/// Iterations that store one value in one place, as in `found[0] = 1`, do no harm to each other.
bool isHarmless(UseAnalysis &Use, const SharedAccesses &Shared, const Access &Write,
                const Access &Other, const EnclosingLoop &Loop) {
  const Expr *Value = Shared.storedBy(Write);
  if (!Other.IsWrite)
    return Value && strideIn(Write.Offset, Loop) == 0 && !anyExpr(*Value, [&](const Expr &Part) {
             return Part.Var ? Use.ofFinal(*Loop.Loop).Written.contains(Part.Var)
                             : Part.Callee || Part.isLValue();
           });
  const Variable *Counter = steppedVariable(*Loop.Loop);
  // In `c[i / 2] = i / 2`, the iterations that share an element may well agree on its value.
  return Shared.Prover.isDivided(Write) || &Write != &Other || !Value || !Counter ||
         strideIn(Write.Offset, Loop) != 0 || !names(*Value, *Counter);
}

std::string startOfReport(const Stmt &Loop) {
  return "the iterations of the parallel loop at line " + std::to_string(Loop.Loc.Line) +
         " depend on each other: ";
}

void report(const Access &Write, const Access &Other, const Stmt &Loop, Diagnostics &Diags) {
  const std::string Start = startOfReport(Loop);
  const bool IsOneObject = Write.Offset == Other.Offset && Write.Target == Other.Target;
  if (Other.IsWrite)
    Diags.warning(placeOf(Write), Start + "several write " + quoted(Write) +
                                      "; mark the loop 'seq', or give each its own element");
  else if (IsOneObject)
    Diags.warning(placeOf(Other), Start + "several read and write " + quoted(Other) +
                                      "; mark the loop 'seq', or use 'atomic', 'reduction' or "
                                      "'private'");
  else
    Diags.warning(placeOf(Other), Start + "one reads " + quoted(Other) +
                                      ", which another writes as " + quoted(Write) +
                                      "; mark the loop 'seq', or write to a second array");
}

/// The first load of Var that is sure to run in Value.
const Expr *sureLoadOf(const Variable &Var, const Expr &Value) {
  if (loadedVariable(Value) == &Var)
    return &Value;
  for (const Expr *Operand : sureOperands(Value))
    if (const Expr *Found = sureLoadOf(Var, *Operand))
      return Found;
  return nullptr;
}

/// Where each trip of a body uses Var, if it goes on to give Var a value that the next trip would
/// use.
const Expr *findCarriedUse(UseAnalysis &Use, const Variable &Var, const Stmt &Body) {
  const Expr *Load = nullptr;
  for (const Stmt *Each : Body.Children) {
    if (findExit(*Each, /*IsLoopBody=*/false))
      return nullptr;
    if (Use.ofFinal(*Each).Written.contains(&Var)) {
      const Expr *Store = Each->Kind == StmtKind::Evaluate ? Each->Value : nullptr;
      const bool SetsIt =
          Store && Store->Kind == ExprKind::Assign && isVariable(Store->operand(), Var);
      return SetsIt && !constantValue(Store->operand(1)) ? Load : nullptr;
    }
    if (!Load && Each->Value && Each->Kind != StmtKind::DoWhile)
      Load = sureLoadOf(Var, *Each->Value);
  }
  return nullptr;
}

} // namespace

void warnOfCarriedScalars(UseAnalysis &Use, const Schedule &Loops, const Region *Region,
                          Diagnostics &Diags) {
  const bool HasOneGang =
      Region && !Region->NumGangs.empty() &&
      llvm::all_of(Region->NumGangs, [](const Region::Size &Each) { return Each.Constant == 1; });
  for (const LoopPlan &Loop : llvm::make_second_range(Loops.Loops)) {
    if (!trustsDirective(Loop) || (HasOneGang && Loop.Gang))
      continue;
    const Uses &Inside = Use.ofFinal(*Loop.Loop);
    for (const Variable *Var : Inside.Written) {
      const auto Names = [&](const ReductionPlan &Each) { return Each.Item.Object->Var == Var; };
      if (!Var->Ty->isScalar() || Var->Temporary || Inside.Declared.contains(Var) ||
          hasPrivateClause(*Loop.Loop, *Var) || (Region && findItem(Region->Firstprivates, *Var)) ||
          llvm::any_of(Loop.Reductions, Names))
        continue;
      if (const Expr *Load = findCarriedUse(Use, *Var, Loop.body()))
        Diags.warning(Load->Loc, startOfReport(*Loop.Loop) + "one reads the value of '" +
                                     Var->Name +
                                     "' that the one before leaves; mark the loop 'seq', or work "
                                     "that value out in each iteration");
    }
  }
}

void warnOfCarriedDependences(UseAnalysis &Use, SharedAccesses &Shared, LoopSet &Reported,
                              Diagnostics &Diags) {
  const SymbolTable &Symbols = Shared.List.Symbols;
  Shared.forEachPair([&](const Access &Write, const Access &Other) {
    if (!Shared.Prover.hasKnownAddress(Other, /*Roughly=*/!Other.IsWrite))
      return;
    Formula SameOuterTrips;
    for (const auto [Depth, Own] : llvm::enumerate(Write.Loops)) {
      if (Depth >= Other.Loops.size() || Own.Loop != Other.Loops[Depth].Loop ||
          !Own.Progress.isValid())
        return;
      const LoopPlan *Plan = Shared.partitionOf(*Own.Loop);
      if (Plan && (SharedAccesses::isReducedBy(Write, *Plan) || Reported.contains(Plan->Loop)))
        return;
      const Polynomial Distance = Symbols.inOtherIteration(Own.Progress) - Own.Progress;
      if (Plan && trustsDirective(*Plan) && !stayInOwnPart(Write, Other, Depth) &&
          !isHarmless(Use, Shared, Write, Other, Own) &&
          Shared.Prover.surelyMeet(Write, Other,
                                   SameOuterTrips & Formula::different(Distance, 0))) {
        Reported.insert(Plan->Loop);
        return report(Write, Other, *Own.Loop, Diags);
      }
      SameOuterTrips = SameOuterTrips & Formula::same(Distance, 0);
    }
  });
}

} // namespace gangway
