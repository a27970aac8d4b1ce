// Whether an array assignment needs a temporary. Fortran evaluates all of the right side first:
//
//   a(:, j) = 2 * a(:, k)       needs none, since an element is only read where it is written
//   a(2:n) = a(1:n-1)           does
#pragma once

#include "Fortran/Tree.h"

namespace gangway::fortran {

/// Whether Value may read any part of the designator Target.
bool mayRead(const Expr &Value, const Expr &Target);

/// Whether one element of the array Value may depend on another element of the array Target.
/// Scalar operands do not count if AreScalarsKept, that is, worked out beforehand.
bool mayReadElsewhere(const Expr &Value, const Expr &Target, bool AreScalarsKept);

/// Whether Value may read another element of Target's array than Target itself, which is a scalar
/// whose subscripts vary.
bool mayReadOtherElement(const Expr &Value, const Expr &Target);

/// Whether the subscripts of the designator Target may read any part of its own array.
bool subscriptsReadArray(const Expr &Target);

/// Whether an operation or a call applies to each element by itself.
bool isElemental(const Expr &Node);

} // namespace gangway::fortran
