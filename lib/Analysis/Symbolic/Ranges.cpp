#include "Analysis/Symbolic/Ranges.h"

#include "Analysis/Symbolic/Extremes.h"
#include "llvm/ADT/STLExtras.h"

namespace gangway {

namespace {

/// A coarser guard only makes the launcher's test stricter, and isl's work grows fast with cases.
constexpr unsigned MostCases = 4;
/// After so many questions that were too much work, the rest are not asked.
constexpr unsigned MostSpent = 3;

class RangeTester {
public:
  RangeTester(ir::Module &M, SymbolTable &Table) : Symbols(Table), Isl(M, Table, 2 * MostCases) {}

  /// Adds a condition for One to Result if it needs one. Returns false if there is none to be had.
  bool test(RangeAssumption One) {
    Spent += Isl.hasRunOut();
    Isl.refresh(Solver::Budget::Small);
    if (Spent >= MostSpent)
      return false;
    One.Guard = One.Guard.coarsened(MostCases);
    const Formula Limits = Symbols.limitsFor(One.Guard & Formula::same(One.Number, 0));
    const IslSet Runs = Isl.whenPossible(One.Guard & Limits);
    if (isCertainlyEmpty(Runs))
      return true;
    const IslSet Under = beyond(Extreme::Least, One.Least, One, Limits);
    if (One.MayMeanToWrap && !isCertainlyEmpty(Under & Runs))
      return false;
    const IslSet Fails =
        One.Greatest ? Under | beyond(Extreme::Greatest, *One.Greatest, One, Limits) : Under;
    const IslSet Known = Isl.background(Runs);
    if (isCertainlyEmpty(Fails & Known) || (Tested && isCertainlyEmpty((Fails & Known) - Tested)))
      return true;
    if (!Fails || isCertainlyEmpty(Known - Fails))
      return false;
    const IslSet Simple = isl_set_gist(Fails.copy(), Isl.whenPossible(Limits).copy());
    const ir::Expr *Condition = Isl.toCondition(isl_set_complement(Simple.copy()));
    if (!Condition)
      return false;
    Result.Conditions.push_back(Condition);
    if (isl_set_n_basic_set(Tested.get()) <= static_cast<int>(MostCases))
      Tested = Tested ? Tested | Fails : Fails;
    return true;
  }

  RangeTests Result;

private:
  /// The values on entry for which the number may lie beyond Limit.
  IslSet beyond(Extreme Which, int64_t Limit, const RangeAssumption &One, const Formula &Limits) {
    const bool IsLeast = Which == Extreme::Least;
    if (IsLeast && Limit <= 0 && Symbols.isNonNegative(One.Number))
      return Isl.whenPossible(Formula::never());
    if (One.Number.degree() <= 1)
      return Isl.whenPossible(
          One.Guard & Limits &
          (IsLeast ? Formula::less(One.Number, Limit) : Formula::less(Limit, One.Number)));
    const IslFunction Bound = findExtreme(Isl, Symbols, Which, One.Number, One.Guard);
    return (IsLeast ? isl_pw_aff_lt_set : isl_pw_aff_gt_set)(Bound.copy(),
                                                             Isl.function(Limit).copy());
  }

  const SymbolTable &Symbols;
  Solver Isl;
  unsigned Spent = 0;
  IslSet Tested; ///< The values on entry that the conditions so far rule out.
};

} // namespace

RangeTests testRanges(ir::Module &M, SymbolTable &Symbols, llvm::ArrayRef<RangeAssumption> All) {
  if (llvm::none_of(All, [](const RangeAssumption &One) { return One.IsReliedOn; }))
    return {};
  RangeTester Tester(M, Symbols);
  std::vector<const RangeAssumption *> Held;
  for (const RangeAssumption &One : All) {
    const auto IsSame = [&](const RangeAssumption *Old) {
      return Old->Number == One.Number && Old->Least == One.Least &&
             Old->Greatest == One.Greatest && Old->Guard.isIdentical(One.Guard);
    };
    if (!One.IsReliedOn || llvm::any_of(Held, IsSame))
      continue;
    if (Tester.test(One))
      Held.push_back(&One);
    else
      Tester.Result.Refused.push_back(One.Site);
  }
  return std::move(Tester.Result);
}

} // namespace gangway
