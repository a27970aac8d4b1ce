// Follows integers that may wrap around. With unsigned `i` and `n`, the value of `i + n - 1` keeps
// that polynomial, which is right modulo 2^32, through further sums and products. Only where the
// value itself matters, as in a subscript, a comparison or a division, is it settled:
//
// - Usually the polynomial is assumed to lie in the range of the type. Ranges.h then proves that,
//   or finds a test for the launcher.
// - If it can do neither, the code is run again, and the value becomes a symbol that differs from
//   the polynomial by some multiple of 2^32.
#include "Analysis/Symbolic/Values.h"

#include "IR/Fold.h"

namespace gangway {
using namespace ir;

bool Arithmetic::assume(RangeAssumption Range, Value &Operand) {
  if (!Refused)
    return true;
  if (Refused->contains(Site) || Refused->contains(nullptr))
    return false;
  Range.Guard = Guard;
  Range.Site = Site;
  Operand.RestsOn.push_back(Assumptions.size());
  Assumptions.push_back(std::move(Range));
  return true;
}

bool Arithmetic::assumeAtLeast(int64_t Least, Value &Operand) {
  if (const std::optional<int64_t> Constant = Operand.Number.constant())
    return *Constant >= Least;
  return Symbols.isNonNegative(Operand.Number - Least) ||
         assume({.Number = Operand.Number, .Least = Least}, Operand);
}

Value Arithmetic::wrapExactly(const Type &Ty, const Value &Operand) {
  Symbol New = dependingOn(Operand);
  New.AtEntry = Operand.AtEntry;
  New.IsNonNegative = !Ty.Signed;
  New.Ty = &Ty;
  if (!New.IsData || FollowsWrappedData) {
    const Polynomial Turns = opaque(*B.int64(), Operand).Number;
    const Polynomial Self = Polynomial::symbol(Symbols.next());
    const auto [Least, Greatest] = limitsOf(Ty);
    // A value that the host works out needs no definition, which would only keep isl busy. Unless
    // its type is narrow it needs no bounds either, which would lengthen the launcher's tests.
    if (!New.AtEntry || Ty.Size < 4)
      New.Facts = Formula::between(Least, Self, Greatest);
    if (!New.AtEntry) {
      New.Facts = New.Facts & Formula::same(Operand.Number, Self + Turns * (Greatest - Least + 1));
      New.IsWrapped = true;
    }
  }
  return make(Ty, std::move(New), Operand);
}

Value Arithmetic::settle(const Type &Ty, Value Operand, bool IsCompared) {
  if (!std::exchange(Operand.MayHaveWrapped, false))
    return Operand;
  if (const std::optional<int64_t> Constant = Operand.Number.constant()) {
    Operand.Number = wrap(Ty, *Constant);
    return Operand;
  }
  const auto [Least, Greatest] = limitsOf(Ty);
  const bool MayMeanToWrap = IsCompared && !Operand.AtEntry;
  if (Ty.Size >= 4 && assume({Operand.Number, Least, Greatest, {}, MayMeanToWrap}, Operand))
    return Operand;
  return wrapExactly(Ty, Operand);
}

Polynomial Arithmetic::relyOn(const Type &Ty, const Value &Operand) {
  const Value Settled = settle(Ty, Operand);
  for (const unsigned Position : Settled.RestsOn)
    Assumptions[Position].IsReliedOn = true;
  return Settled.Number;
}

} // namespace gangway
