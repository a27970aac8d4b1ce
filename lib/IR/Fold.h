// Integer arithmetic at compile time, for the Builder.
#pragma once

#include "IR/Expr.h"
#include <optional>

namespace gangway::ir {

/// Value converted to the integer type Ty.
int64_t wrap(const Type &Ty, int64_t Value);

/// Whether every value of the integer type From is a value of the integer type To.
bool holdsAllOf(const Type &To, const Type &From);

/// `Left Op Right` in the integer type Ty. Nothing where C leaves the result undefined.
std::optional<int64_t> foldIntegers(Operator Op, const Type &Ty, int64_t Left, int64_t Right);

} // namespace gangway::ir
