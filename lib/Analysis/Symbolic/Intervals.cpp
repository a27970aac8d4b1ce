#include "Analysis/Symbolic/Intervals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace gangway {
namespace {

/// An end that is missing is unbounded.
struct Interval {
  std::optional<int64_t> Least, Greatest;
};

using Intervals = std::map<Monomial, Interval>;

/// Reads `k * x + c >= 0` as a bound on x.
void narrow(Intervals &Known, const Polynomial &AtLeastZero) {
  const int64_t Constant = AtLeastZero.constantTerm();
  if (AtLeastZero.terms().size() != (Constant == 0 ? 1 : 2) || AtLeastZero.degree() == 0 ||
      Constant == INT64_MIN)
    return;
  const auto &[Factors, Coefficient] = *AtLeastZero.terms().rbegin();
  Interval &Own = Known[Factors];
  if (Coefficient > 0)
    Own.Least =
        std::max(Own.Least.value_or(INT64_MIN), llvm::divideCeilSigned(-Constant, Coefficient));
  else
    Own.Greatest =
        std::min(Own.Greatest.value_or(INT64_MAX), llvm::divideFloorSigned(-Constant, Coefficient));
}

Interval intervalOf(const Polynomial &Sum, const Intervals &Known) {
  Interval Total{0, 0};
  for (const auto &[Factors, Coefficient] : Sum.terms()) {
    const auto Found = Known.find(Factors);
    Interval Own = Factors.empty()        ? Interval{1, 1}
                   : Found != Known.end() ? Found->second
                                          : Interval();
    if (Coefficient < 0)
      std::swap(Own.Least, Own.Greatest);
    const auto Add = [&](std::optional<int64_t> End, std::optional<int64_t> Before) {
      return End && Before ? llvm::checkedMulAdd(*End, Coefficient, *Before) : std::nullopt;
    };
    Total = {Add(Own.Least, Total.Least), Add(Own.Greatest, Total.Greatest)};
  }
  return Total;
}

bool neverHolds(const Formula &Condition, const Intervals &Known) {
  const auto NeverHolds = [&](const Formula &Part) { return neverHolds(Part, Known); };
  if (Condition.kind() == Formula::Kind::All)
    return llvm::any_of(Condition.parts(), NeverHolds);
  if (Condition.kind() == Formula::Kind::Any)
    return llvm::all_of(Condition.parts(), NeverHolds);
  const auto [Least, Greatest] = intervalOf(Condition.operand(), Known);
  return Greatest.value_or(0) < 0 ||
         (Condition.kind() == Formula::Kind::Zero && Least.value_or(0) > 0);
}

} // namespace

void forEachConjunct(const Formula &Condition, llvm::function_ref<void(const Formula &)> Visit) {
  if (Condition.kind() != Formula::Kind::All)
    return Visit(Condition);
  for (const Formula &Part : Condition.parts())
    forEachConjunct(Part, Visit);
}

bool isRefutedByIntervals(const Formula &Condition) {
  Intervals Known;
  forEachConjunct(Condition, [&](const Formula &Each) {
    if (Each.kind() == Formula::Kind::AtLeastZero)
      narrow(Known, Each.operand());
  });
  return neverHolds(Condition, Known);
}

} // namespace gangway
