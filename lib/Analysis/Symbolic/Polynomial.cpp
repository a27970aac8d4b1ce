#include "Analysis/Symbolic/Polynomial.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace gangway {

static constexpr size_t MostTerms = 96;
static constexpr size_t HighestDegree = 8;

Polynomial Polynomial::term(Monomial Factors, int64_t Coefficient) {
  llvm::sort(Factors);
  Polynomial Result;
  Result.add(Factors, Coefficient);
  return Result;
}

Polynomial Polynomial::invalid() {
  Polynomial Result;
  Result.Valid = false;
  return Result;
}

void Polynomial::add(const Monomial &Factors, int64_t Coefficient) {
  if (Coefficient == 0 || !Valid)
    return;
  int64_t &Total = Sum[Factors];
  if (llvm::AddOverflow(Total, Coefficient, Total) || Total == INT64_MIN ||
      Sum.size() > MostTerms || Factors.size() > HighestDegree)
    *this = invalid();
  else if (Total == 0)
    Sum.erase(Factors);
}

std::optional<int64_t> Polynomial::constant() const {
  if (!Valid || degree() > 0)
    return std::nullopt;
  return constantTerm();
}

int64_t Polynomial::constantTerm() const {
  return Sum.empty() || !Sum.begin()->first.empty() ? 0 : Sum.begin()->second;
}

bool Polynomial::anySymbol(llvm::function_ref<bool(SymbolId)> Test) const {
  return llvm::any_of(Sum, [&](const auto &Term) { return llvm::any_of(Term.first, Test); });
}

int64_t Polynomial::content() const {
  int64_t Divisor = 0;
  for (int64_t Coefficient : llvm::make_second_range(Sum))
    Divisor = std::gcd(Divisor, Coefficient);
  return !Sum.empty() && Sum.rbegin()->second < 0 ? -Divisor : Divisor;
}

Polynomial Polynomial::coefficientOf(SymbolId Id) const { return divide(symbol(Id)).Quotient; }

Polynomial Polynomial::renamed(llvm::function_ref<SymbolId(SymbolId)> Rename) const {
  Polynomial Result;
  Result.Valid = Valid;
  for (const auto &[Factors, Coefficient] : Sum) {
    Monomial Renamed(llvm::map_range(Factors, Rename));
    llvm::sort(Renamed);
    Result.add(Renamed, Coefficient);
  }
  return Result;
}

Polynomial::Division Polynomial::divide(const Polynomial &Divisor) const {
  if (!Divisor.Valid || Divisor.Sum.empty())
    return {invalid(), invalid()};
  const auto &[Leading, Scale] = *Divisor.Sum.rbegin();
  Division Result;
  Polynomial Rest = *this;
  while (!Rest.Sum.empty()) {
    auto [Factors, Coefficient] = *Rest.Sum.rbegin();
    if (Coefficient % Scale != 0 || !std::ranges::includes(Factors, Leading)) {
      Result.Remainder.add(Factors, Coefficient);
      Rest.Sum.erase(Factors);
      continue;
    }
    Monomial Others;
    std::ranges::set_difference(Factors, Leading, std::back_inserter(Others));
    Result.Quotient.add(Others, Coefficient / Scale);
    Rest = Rest - term(Others, Coefficient / Scale) * Divisor;
  }
  bool IsValid = Rest.Valid && Result.Quotient.Valid && Result.Remainder.Valid;
  return IsValid ? Result : Division{invalid(), invalid()};
}

Polynomial operator+(Polynomial Left, const Polynomial &Right) {
  if (!Right.Valid)
    return Right;
  for (const auto &[Factors, Coefficient] : Right.Sum)
    Left.add(Factors, Coefficient);
  return Left;
}

Polynomial operator*(const Polynomial &Left, const Polynomial &Right) {
  if (!Left.Valid || !Right.Valid)
    return Polynomial::invalid();
  Polynomial Product;
  for (const auto &[LeftFactors, LeftCoefficient] : Left.Sum) {
    for (const auto &[RightFactors, RightCoefficient] : Right.Sum) {
      int64_t Coefficient = 0;
      if (llvm::MulOverflow(LeftCoefficient, RightCoefficient, Coefficient))
        return Polynomial::invalid();
      Monomial Factors;
      std::ranges::merge(LeftFactors, RightFactors, std::back_inserter(Factors));
      Product.add(Factors, Coefficient);
    }
  }
  return Product;
}

} // namespace gangway
