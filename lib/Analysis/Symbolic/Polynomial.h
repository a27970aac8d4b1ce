// Polynomials with integer coefficients over numbered symbols: the form that subscripts, bounds
// and guards take in the analyses. `a[j * n + i]` of doubles lies `8*j*n + 8*i` bytes into `a`.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <map>
#include <optional>

namespace gangway {

using SymbolId = unsigned;
/// A product of symbols, in ascending order; 1 if there are none.
using Monomial = llvm::SmallVector<SymbolId, 2>;

class Polynomial {
public:
  /// By degree first, so the last term is the leading one.
  struct GradedOrder {
    bool operator()(const Monomial &Left, const Monomial &Right) const {
      return Left.size() != Right.size() ? Left.size() < Right.size() : Left < Right;
    }
  };
  using Terms = std::map<Monomial, int64_t, GradedOrder>;

  Polynomial(int64_t Constant = 0) { add({}, Constant); }
  static Polynomial term(Monomial Factors, int64_t Coefficient = 1);
  static Polynomial symbol(SymbolId Id) { return term({Id}); }
  static Polynomial invalid();

  /// False once a coefficient has overflowed or there are too many terms; nothing is then known.
  bool isValid() const { return Valid; }
  const Terms &terms() const { return Sum; }
  size_t degree() const { return Sum.empty() ? 0 : Sum.rbegin()->first.size(); }
  std::optional<int64_t> constant() const;
  int64_t constantTerm() const;
  bool anySymbol(llvm::function_ref<bool(SymbolId)> Test) const;
  /// The greatest common divisor of the coefficients, with the sign of the leading one.
  int64_t content() const;
  /// What multiplies Id: `n + 2` for `j` in `j*n + 2*j + i`.
  Polynomial coefficientOf(SymbolId Id) const;
  Polynomial renamed(llvm::function_ref<SymbolId(SymbolId)> Rename) const;
  /// The same with each symbol that is a key of Values replaced by its value there.
  template <typename Map> Polynomial substituted(const Map &Values) const {
    Polynomial Result = Valid ? Polynomial() : invalid();
    for (const auto &[Factors, Coefficient] : Sum) {
      Polynomial Term = Coefficient;
      for (const SymbolId Id : Factors)
        Term = Term * Values.lookup_or(Id, symbol(Id));
      Result = Result + Term;
    }
    return Result;
  }

  struct Division;
  /// Terms that Divisor's leading term does not divide exactly stay in the remainder.
  Division divide(const Polynomial &Divisor) const;

  friend Polynomial operator+(Polynomial Left, const Polynomial &Right);
  friend Polynomial operator*(const Polynomial &Left, const Polynomial &Right);
  friend Polynomial operator-(const Polynomial &Left, const Polynomial &Right) {
    return Left + Right * -1;
  }
  friend bool operator==(const Polynomial &Left, const Polynomial &Right) {
    return Left.Valid && Right.Valid && Left.Sum == Right.Sum;
  }

private:
  void add(const Monomial &Factors, int64_t Coefficient);

  Terms Sum;
  bool Valid = true;
};

struct Polynomial::Division {
  Polynomial Quotient, Remainder;
};

} // namespace gangway
