#include "Analysis/Loops/SureConflicts.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <isl/point.h>

namespace gangway {

namespace {

constexpr unsigned MostQuestions = 64;

constexpr size_t MostExtents = 4;

/// A conflict must show with two sets of values for the extents. In the first they are all equal,
/// as those of a square matrix are, and longer than any likely constant bound.
constexpr int64_t EqualExtent = 16411;
/// In the second they differ. Those that bound a loop are short, and the others, which are only
/// strides, are so far apart that no two subscripts meet by chance.
constexpr int64_t ShortExtents[MostExtents] = {307, 311, 313, 317};
constexpr int64_t LongStrides[MostExtents] = {(1LL << 24) + 43, (1LL << 34) + 25, (1LL << 44) + 7,
                                              (1LL << 52) + 21};

void forEachTerm(const Formula &Condition, llvm::function_ref<void(const Monomial &)> Visit) {
  if (Condition.kind() == Formula::Kind::AtLeastZero || Condition.kind() == Formula::Kind::Zero)
    llvm::for_each(llvm::make_first_range(Condition.operand().terms()), Visit);
  for (const Formula &Part : Condition.parts())
    forEachTerm(Part, Visit);
}

template <typename Values> Formula substituted(const Formula &Condition, const Values &Given) {
  if (Condition.kind() == Formula::Kind::AtLeastZero)
    return Formula::atMost(0, Condition.operand().substituted(Given));
  if (Condition.kind() == Formula::Kind::Zero)
    return Formula::same(0, Condition.operand().substituted(Given));
  const bool IsAll = Condition.kind() == Formula::Kind::All;
  Formula Result = IsAll ? Formula() : Formula::never();
  for (const Formula &Part : Condition.parts())
    Result = IsAll ? Result & substituted(Part, Given) : Result | substituted(Part, Given);
  return Result;
}

/// A warning must not rest on a subscript that runs on into the next row, as `u[0][k]` might.
Formula runs(const Access &One) { return One.Guard & One.InBounds & One.UsuallyInBounds; }

bool isCertainlyNotEmpty(const IslSet &Set) {
  return isl_set_is_empty(Set.get()) == isl_bool_false;
}

} // namespace

bool ConflictProver::isKnown(SymbolId Id) const {
  const Symbol &Own = Symbols[Id];
  return !Own.Varies || Own.IsCounter || Own.CountsSteps;
}

bool ConflictProver::hasKnownAddress(const Access &One, bool Roughly) const {
  const auto Least = Roughly ? Symbol::Division::Rough : Symbol::Division::Exact;
  const auto IsKnown = [&](const Polynomial &Offset) {
    return Offset.isValid() && !Offset.anySymbol([&](SymbolId Id) {
      return !isKnown(Id) && Symbols[Id].Divides < Least;
    });
  };
  return IsKnown(One.Offset) && llvm::all_of(One.Target.Hops, IsKnown);
}

bool ConflictProver::hasKnownGuard(const Access &One) const {
  bool IsKnown = !One.Guard.isLoose();
  One.Guard.forEachSymbol([&](SymbolId Id) { IsKnown &= isKnown(Id); });
  return IsKnown;
}

bool ConflictProver::surelyMeet(const Access &One, const Access &Other, const Formula &When) {
  if (!One.Target.Root || One.Target.Root != Other.Target.Root ||
      One.Target.Hops.size() != Other.Target.Hops.size())
    return false;
  Formula Meet = runs(One) & Symbols.inOtherIteration(runs(Other)) & When &
                 Formula::between(1 - static_cast<int64_t>(One.Size),
                                  One.Offset - Symbols.inOtherIteration(Other.Offset),
                                  static_cast<int64_t>(Other.Size) - 1);
  for (const auto [Hop, OtherHop] : llvm::zip(One.Target.Hops, Other.Target.Hops))
    Meet = Meet & Formula::same(Hop, Symbols.inOtherIteration(OtherHop));
  if (Meet.isFalse() || Meet.isLoose() || Questions == MostQuestions)
    return false;

  // The answer must hold for every value of a fixed symbol, so isl must take each for a parameter.
  Values Given;
  llvm::SmallSetVector<SymbolId, 4> Extents;
  bool IsLinear = true;
  forEachTerm(Meet, [&](const Monomial &Factors) {
    const auto Varying = llvm::count_if(Factors, [&](SymbolId Id) { return Symbols[Id].Varies; });
    IsLinear &= Varying <= 1;
    for (const SymbolId Id : Factors) {
      if (Symbols[Id].Varies)
        continue;
      if (Varying != 0)
        Extents.insert(Id);
      if (!Symbols[Id].AtEntry && !Given.contains(Id))
        Given[Id] = Polynomial::symbol(Symbols.add({.AtEntry = B.zero(B.int64())}));
    }
  });
  if (!IsLinear || Extents.size() > MostExtents)
    return false;
  ++Questions;
  for (const SymbolId Id : Extents)
    Given[Id] = EqualExtent;
  if (!meetGiven(One, Other, Meet, Given))
    return false;
  llvm::SmallDenseSet<SymbolId> Bounds;
  (One.Guard & Other.Guard).forEachSymbol([&](SymbolId Id) { Bounds.insert(Id); });
  size_t Strides = 0;
  for (const auto [Number, Id] : llvm::enumerate(Extents))
    Given[Id] = Bounds.contains(Id) ? ShortExtents[Number] : LongStrides[Strides++];
  return Extents.empty() || meetGiven(One, Other, Meet, Given);
}

IslSet ConflictProver::whenPossible(const Formula &Condition, const Values &Given) {
  Formula Linear = substituted(Condition, Given);
  // The facts about other symbols, such as `n / 2`, still speak of the extent by name.
  for (const auto &[Id, Value] : Given)
    if (Value.constant() && Symbols[Id].AtEntry)
      Linear = Linear & Formula::same(Polynomial::symbol(Id), Value);
  return Linear.isLoose() ? IslSet() : Isl.whenPossible(Linear);
}

bool ConflictProver::meetGiven(const Access &One, const Access &Other, const Formula &Meet,
                               const Values &Given) {
  Isl.refresh(Solver::Budget::Medium);
  const IslSet Conflict = whenPossible(Meet, Given);
  if (!isCertainlyNotEmpty(Conflict))
    return false;
  IslSet Typical = whenPossible(runs(One) & Symbols.inOtherIteration(runs(Other)), Given);
  Typical = withLongLoops(withLongLoops(Typical, One, Given), Other, Given);
  // One value that has no conflict settles it, and is far less work than the difference.
  const IslSet Example = isl_set_from_point(isl_set_sample_point(Typical.copy()));
  const bool Meets =
      isCertainlyNotEmpty(Example & Conflict) && isCertainlyEmpty(Typical - Conflict);
  // The other questions about this code would be as hard, and a warning is not worth that.
  if (Isl.hasRunOut())
    Questions = MostQuestions;
  return Meets;
}

/// Narrows Known to the values for which each loop around the access is long, if it can be.
IslSet ConflictProver::withLongLoops(IslSet Known, const Access &One, const Values &Given) {
  const Formula Twice = runs(One) & Symbols.inOtherIteration(runs(One));
  for (const EnclosingLoop &Each : One.Loops)
    for (const int64_t Trips : {256, 1}) {
      const Polynomial Distance = Symbols.inOtherIteration(Each.Progress) - Each.Progress;
      const IslSet Long = Known & whenPossible(Twice & Formula::atMost(Trips, Distance), Given);
      if (isCertainlyNotEmpty(Long)) {
        Known = Long;
        break;
      }
    }
  return Known;
}

} // namespace gangway
