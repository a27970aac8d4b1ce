#include "Analysis/Symbolic/Symbols.h"
#include "IR/Walk.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <numeric>

namespace gangway {

std::pair<int64_t, int64_t> limitsOf(const ir::Type &Ty) {
  const int64_t Count = Ty.Kind == ir::TypeKind::Bool ? 2 : int64_t(1) << Ty.Size * 8;
  return Ty.Signed ? std::pair(-Count / 2, Count / 2 - 1) : std::pair(int64_t(0), Count - 1);
}

SymbolId SymbolTable::add(Symbol New) {
  SymbolId Id = next();
  if (New.AtEntry)
    KnownAtEntry.push_back(Id);
  Table.push_back(std::move(New));
  return Id;
}

std::optional<SymbolId> SymbolTable::find(const ir::Expr &AtEntry) const {
  for (SymbolId Id : KnownAtEntry)
    if (ir::equal(*(*this)[Id].AtEntry, AtEntry))
      return Id;
  return std::nullopt;
}

bool SymbolTable::varies(const Polynomial &Value) const {
  return !Value.isValid() || Value.anySymbol([&](SymbolId Id) { return (*this)[Id].Varies; });
}

bool SymbolTable::isData(const Polynomial &Value) const {
  return !Value.isValid() || Value.anySymbol([&](SymbolId Id) { return (*this)[Id].IsData; });
}

bool SymbolTable::isWrapped(const Polynomial &Value) const {
  return Value.anySymbol([&](SymbolId Id) { return (*this)[Id].IsWrapped; });
}

bool SymbolTable::isKnownAtEntry(const Polynomial &Value) const {
  return Value.isValid() && !Value.anySymbol([&](SymbolId Id) { return !(*this)[Id].AtEntry; });
}

bool SymbolTable::isNonNegative(const Polynomial &Value) const {
  return Value.isValid() &&
         llvm::all_of(Value.terms(), [](const auto &Term) { return Term.second > 0; }) &&
         !Value.anySymbol([&](SymbolId Id) { return !(*this)[Id].IsNonNegative; });
}

Polynomial SymbolTable::slope(const Polynomial &Value) const {
  Polynomial Sum = Value.isValid() ? Polynomial() : Value;
  for (const auto &[Factors, Coefficient] : Value.terms()) {
    for (auto [Position, Id] : llvm::enumerate(Factors)) {
      Monomial Others = Factors;
      Others.erase(Others.begin() + Position);
      Sum = Sum + Polynomial::term(Others, Coefficient) * (*this)[Id].Slope;
    }
  }
  return Sum;
}

bool SymbolTable::isSlopeRough(const Polynomial &Value) const {
  return Value.anySymbol([&](SymbolId Id) { return (*this)[Id].IsSlopeRough; });
}

Formula SymbolTable::factsFor(const Formula &Condition, const Polynomial &Also) const {
  constexpr size_t MostSymbols = 48;
  constexpr unsigned MostHelpfulCases = 8;
  llvm::SmallSetVector<SymbolId, 16> Reached;
  auto Reach = [&](SymbolId Id) { Reached.insert(Id); };
  Formula::same(Also, 0).forEachSymbol(Reach);
  Condition.forEachSymbol(Reach);
  Formula All;
  for (size_t Done = 0; Done < std::min(Reached.size(), MostSymbols); ++Done) {
    SymbolId Id = Reached[Done];
    Formula Facts = Id % 2 ? inOtherIteration((*this)[Id].Facts) : (*this)[Id].Facts;
    // The host can work out such a value, so its definition only helps to simplify the answer.
    if ((*this)[Id].AtEntry && Facts.cases() > 1 &&
        Condition.cases() * All.cases() * Facts.cases() > MostHelpfulCases)
      continue;
    Facts.forEachSymbol(Reach);
    All = All & Facts;
  }
  return All;
}

Formula SymbolTable::limitsFor(const Formula &Condition) const {
  llvm::SmallSetVector<SymbolId, 16> Reached;
  (Condition & factsFor(Condition)).forEachSymbol([&](SymbolId Id) { Reached.insert(Id); });
  Formula All;
  for (const SymbolId Id : Reached) {
    const ir::Type *Ty = (*this)[Id].Ty;
    if (!Ty || !Ty->isInteger() || Ty->Size > 4)
      continue;
    const auto [Least, Greatest] = limitsOf(*Ty);
    All = All & Formula::between(Least, Polynomial::symbol(Id), Greatest);
  }
  return All;
}

std::optional<Rows> SymbolTable::splitRows(const Polynomial &Offset,
                                           llvm::function_ref<bool(const Symbol &)> IsIndex) const {
  auto Rank = [&](SymbolId Id) {
    return std::tuple((*this)[Id].Varies, IsIndex((*this)[Id]), (*this)[Id].IsCounter, Id);
  };
  std::optional<Polynomial> Least;
  int64_t Scale = 0;
  for (const Monomial &Factors : llvm::make_first_range(Offset.terms())) {
    if (Factors.size() < 2)
      continue;
    SymbolId Index = std::ranges::max(Factors, {}, Rank);
    Polynomial Extent = Offset.coefficientOf(Index);
    if (!IsIndex((*this)[Index]) || varies(Extent))
      continue;
    Scale = std::gcd(Scale, Extent.content());
    if (!Least || Extent.degree() < Least->degree())
      Least = Extent;
  }
  if (!Least)
    return std::nullopt;
  Polynomial Extent = Least->divide(Least->content()).Quotient * Scale;
  auto [Quotient, Remainder] = Offset.divide(Extent);
  if (!Quotient.isValid() || Quotient == 0)
    return std::nullopt;
  return Rows{Quotient, Extent, Remainder};
}

} // namespace gangway
