// The symbols of polynomials: loop counters, the values of variables on entry, and the results of
// whatever is not polynomial, such as `index[i]` or `n / 2`.
#pragma once

#include "Analysis/Symbolic/Formula.h"
#include "IR/Expr.h"
#include <deque>

namespace gangway {

/// "The focus" is the loop whose iterations are being compared, if there is one.
struct Symbol {
  bool Varies = false; ///< May take several values in one run of the focus.
  bool IsCounter = false;
  /// It only says that a counter moves in steps, as `t` does in `i = first + 4 * t`.
  bool CountsSteps = false;
  bool IsNonNegative = false;
  bool IsData = false; ///< Made from a value that is not followed, such as an element of an array.
  bool IsWrapped = false; ///< Made from a value whose facts say how it wraps around.
  /// For a quotient or a remainder of counters and values on entry: how closely its facts fix it.
  enum class Division { No, Rough, Exact } Divides = Division::No;
  /// The change from one iteration of the focus to the next; invalid if it is irregular.
  Polynomial Slope;
  bool IsSlopeRough = false; ///< It only holds for most iterations, as for `(i + 1) % n`.
  /// The same value from the variables as they are on entry, if the host can work it out.
  const ir::Expr *AtEntry = nullptr;
  /// Holds whether or not the code that computes the symbol runs.
  Formula Facts;
  const ir::Type *Ty = nullptr; ///< If it is not null, the symbol lies in the range of this type.
};

/// The least and the greatest value of an integer type of up to 32 bits.
std::pair<int64_t, int64_t> limitsOf(const ir::Type &Ty);

/// `Quotient * Extent + Remainder`: a flattened subscript, seen as a row and a place in that row.
struct Rows {
  Polynomial Quotient, Extent, Remainder;
};

class SymbolTable {
public:
  /// The id of the symbol that add() will make next, for facts that speak of it.
  SymbolId next() const { return Table.size() * 2; }
  SymbolId add(Symbol New);
  const Symbol &operator[](SymbolId Id) const { return Table[Id / 2]; }
  /// A symbol, made earlier, that has this value on entry.
  std::optional<SymbolId> find(const ir::Expr &AtEntry) const;

  /// The symbol's counterpart in a second iteration of the focus.
  SymbolId inOtherIteration(SymbolId Id) const { return Id | (*this)[Id].Varies; }
  template <typename T> T inOtherIteration(const T &Original) const {
    return Original.renamed([&](SymbolId Id) { return inOtherIteration(Id); });
  }

  bool varies(const Polynomial &Value) const;
  bool isData(const Polynomial &Value) const;
  bool isWrapped(const Polynomial &Value) const;
  bool isKnownAtEntry(const Polynomial &Value) const;
  /// Whether that shows in the signs of the terms.
  bool isNonNegative(const Polynomial &Value) const;
  Polynomial slope(const Polynomial &Value) const;
  bool isSlopeRough(const Polynomial &Value) const;

  /// The facts about the symbols of Condition and of Also, and about the symbols in those facts.
  Formula factsFor(const Formula &Condition, const Polynomial &Also = 0) const;
  /// That the symbols of Condition lie in the ranges of their types. This is not among the facts,
  /// since `a[index[i]]` is better left with no bounds than with those of an `int`.
  Formula limitsFor(const Formula &Condition) const;

  /// Finds the least run-time extent by which Offset multiplies an index. An index is a symbol for
  /// which IsIndex holds; the extent has none that varies.
  std::optional<Rows> splitRows(const Polynomial &Offset,
                                llvm::function_ref<bool(const Symbol &)> IsIndex) const;

private:
  std::deque<Symbol> Table;
  llvm::SmallVector<SymbolId> KnownAtEntry;
};

} // namespace gangway
