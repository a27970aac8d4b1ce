#include "Analysis/Symbolic/Extremes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"

namespace gangway {

namespace {

std::optional<Rows> rowsOf(const SymbolTable &Symbols, const Polynomial &Value) {
  std::optional<Rows> Split =
      Symbols.splitRows(Value, [](const Symbol &Candidate) { return !Candidate.AtEntry; });
  return Split && Symbols.isKnownAtEntry(Split->Extent) ? Split : std::nullopt;
}

/// Whether Value is a sum of what is known on entry and of multiples of loop counters.
bool isLinearInCounters(const SymbolTable &Symbols, const Polynomial &Value) {
  return Value.isValid() && llvm::all_of(Value.terms(), [&](const auto &Term) {
           const Monomial &Factors = Term.first;
           return Symbols.isKnownAtEntry(Polynomial::term(Factors)) ||
                  (Factors.size() == 1 &&
                   (Symbols[Factors[0]].IsCounter || Symbols[Factors[0]].CountsSteps));
         });
}

bool isLinearInCounters(const SymbolTable &Symbols, const Formula &Guard) {
  if (Guard.kind() == Formula::Kind::AtLeastZero || Guard.kind() == Formula::Kind::Zero)
    return isLinearInCounters(Symbols, Guard.operand());
  return llvm::all_of(Guard.parts(),
                      [&](const Formula &Part) { return isLinearInCounters(Symbols, Part); });
}

/// Whether Guard restricts each counter on its own.
bool isBox(const SymbolTable &Symbols, const Formula &Guard) {
  if (Guard.kind() == Formula::Kind::All)
    return llvm::all_of(Guard.parts(), [&](const Formula &Part) { return isBox(Symbols, Part); });
  llvm::SmallSet<SymbolId, 4> Counters;
  Guard.forEachSymbol([&](SymbolId Id) {
    if (Symbols[Id].IsCounter)
      Counters.insert(Id);
  });
  return Counters.size() <= 1;
}

} // namespace

IslFunction mergeExtremes(Extreme Which, const IslFunction &Old, const IslFunction &New) {
  if (!Old || !New)
    return New;
  auto *Combine = Which == Extreme::Least ? isl_pw_aff_union_min : isl_pw_aff_union_max;
  return isl_pw_aff_coalesce(Combine(Old.copy(), New.copy()));
}

IslFunction findExtreme(Solver &Isl, const SymbolTable &Symbols, Extreme Which,
                        const Polynomial &Value, const Formula &Guard) {
  const std::optional<Rows> Split = rowsOf(Symbols, Value);
  if (!Split)
    return Isl.extreme(Which, Value, Guard);
  // With a negative extent it is the other end of the rows that counts.
  const Extreme Opposite = Which == Extreme::Least ? Extreme::Greatest : Extreme::Least;
  IslFunction Start;
  for (const bool IsNegative : {false, true}) {
    const Formula Sign =
        IsNegative ? Formula::less(Split->Extent, 0) : Formula::atMost(0, Split->Extent);
    if ((IsNegative && Symbols.isNonNegative(Split->Extent)) ||
        isCertainlyEmpty(Isl.whenPossible(Guard & Sign)))
      continue;
    const auto Pieces = Isl.pieces(
        findExtreme(Isl, Symbols, IsNegative ? Opposite : Which, Split->Quotient, Guard));
    if (!Pieces)
      return {};
    for (const auto &[Domain, Row] : *Pieces) {
      const IslSet Where = Domain & Isl.whenPossible(Sign);
      Start = mergeExtremes(
          Which, Start,
          isl_pw_aff_intersect_params(Isl.function(Row * Split->Extent).copy(), Where.copy()));
      if (!Start)
        return {};
    }
  }
  return isl_pw_aff_add(Start.copy(),
                        findExtreme(Isl, Symbols, Which, Split->Remainder, Guard).copy());
}

bool reachesExtremes(const SymbolTable &Symbols, const Polynomial &Value, const Formula &Guard) {
  if (Guard.isLoose() || !isLinearInCounters(Symbols, Guard))
    return false;
  const std::optional<Rows> Split = rowsOf(Symbols, Value);
  if (!Split)
    return isLinearInCounters(Symbols, Value);
  const bool SharesCounter = Split->Quotient.anySymbol([&](SymbolId Id) {
    return Symbols[Id].IsCounter && Split->Remainder.coefficientOf(Id) != 0;
  });
  return !SharesCounter && isBox(Symbols, Guard) &&
         reachesExtremes(Symbols, Split->Quotient, Guard) &&
         reachesExtremes(Symbols, Split->Remainder, Guard);
}

} // namespace gangway
