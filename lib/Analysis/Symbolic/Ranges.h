// Turns the assumption that a value does not wrap around into a test for the launcher. In
//
//   for (unsigned i = 1; i < n; i++) a[i] = a[i + offset];
//
// the subscript is the polynomial `i + offset` if `n <= 1 || n + offset <= 4294967296`.
#pragma once

#include "Analysis/Symbolic/IntegerSets.h"

namespace gangway {

/// Number lies from Least to Greatest wherever Guard holds.
struct RangeAssumption {
  Polynomial Number;
  int64_t Least = 0;
  std::optional<int64_t> Greatest;
  Formula Guard;
  /// Going below Least would be on purpose, as in the range check `i - first < count`.
  bool MayMeanToWrap = false;
  const ir::Expr *Site = nullptr; ///< The expression that needs it.
  bool IsReliedOn = false;        ///< The value has gone into an address or a condition.

  Formula violation() const {
    return Formula::less(Number, Least) |
           (Greatest ? Formula::less(*Greatest, Number) : Formula::never());
  }
};

struct RangeTests {
  std::vector<const ir::Expr *> Conditions; ///< Bools, in terms of the values on entry.
  /// The sites of the assumptions that cannot be tested, or that would hardly ever hold.
  std::vector<const ir::Expr *> Refused;
};

/// Only the assumptions that are relied on count.
RangeTests testRanges(ir::Module &M, SymbolTable &Symbols, llvm::ArrayRef<RangeAssumption> All);

} // namespace gangway
