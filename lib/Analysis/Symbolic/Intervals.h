// Settles easy questions without isl, by interval arithmetic. Where `0 <= i < 100` and
// `0 <= j < 100`, `a[1][i]` and `a[0][j]` of a `double a[2][100]` cannot meet, since `100 + i - j`
// is at least 1. Code with many such constant subscripts has thousands of these pairs.
#pragma once

#include "Analysis/Symbolic/Formula.h"

namespace gangway {

/// Visits the comparisons and disjunctions that must all hold for Condition to hold.
void forEachConjunct(const Formula &Condition, llvm::function_ref<void(const Formula &)> Visit);

/// Whether the constant bounds that Condition puts on single terms show that it never holds.
bool isRefutedByIntervals(const Formula &Condition);

} // namespace gangway
