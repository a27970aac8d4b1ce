// Finds the least and the greatest value of a polynomial as functions of the values on entry. One
// that is not linear is split into rows first:
//
//   (i - 1) * cols + j     is least at cols * min(i - 1) + min(j)
//
// The polynomial reaches that value if the row and the column can take their extremes together. If
// they cannot, as in `j < n - i`, the answer is that of the enclosing rectangle.
#pragma once

#include "Analysis/Symbolic/IntegerSets.h"

namespace gangway {

/// Of Value where Guard may hold, and defined for those parameters. Null if it has no bound.
IslFunction findExtreme(Solver &Isl, const SymbolTable &Symbols, Extreme Which,
                        const Polynomial &Value, const Formula &Guard);
/// The extreme of the two, wherever either is defined. Null if New is.
IslFunction mergeExtremes(Extreme Which, const IslFunction &Old, const IslFunction &New);

/// Whether code that Guard describes surely runs with Value at each of its extremes.
bool reachesExtremes(const SymbolTable &Symbols, const Polynomial &Value, const Formula &Guard);

} // namespace gangway
