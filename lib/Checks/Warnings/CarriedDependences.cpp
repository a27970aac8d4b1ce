#include "Checks/Warnings/CarriedDependences.h"

#include "Analysis/Syntax.h"
#include "IR/Walk.h"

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
  return &Write != &Other || !Value || !Counter || strideIn(Write.Offset, Loop) != 0 ||
         !names(*Value, *Counter);
}

void report(const Access &Write, const Access &Other, const Stmt &Loop, Diagnostics &Diags) {
  const std::string Start = "the iterations of the parallel loop at line " +
                            std::to_string(Loop.Loc.Line) + " depend on each other: ";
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

} // namespace

void warnOfCarriedDependences(UseAnalysis &Use, SharedAccesses &Shared, LoopSet &Reported,
                              Diagnostics &Diags) {
  const SymbolTable &Symbols = Shared.List.Symbols;
  Shared.forEachPair([&](const Access &Write, const Access &Other) {
    if (!Shared.Prover.hasKnownAddress(Other))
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
