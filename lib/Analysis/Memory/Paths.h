// Compares two lvalues by their text, for questions about one object and its parts:
//
//   s->x and s->x.re     overlap
//   s->x and s->y        do not, nor do a[0] and a[1]
//   a[i] and a[1]        may
//
// Lvalues that start from different variables are for the oracle to compare; see Oracle.h.
#pragma once

#include "IR/Expr.h"

namespace gangway {

/// The lvalues by which Object is reached, from the variable to Object itself. The first is not a
/// variable if the path starts at a computed pointer.
llvm::SmallVector<const ir::Expr *> pathTo(const ir::Expr &Object);

/// Whether the two start from one variable, and never part ways at different fields or at different
/// constant subscripts.
bool pathsMayOverlap(llvm::ArrayRef<const ir::Expr *> One, llvm::ArrayRef<const ir::Expr *> Other);

/// Whether the two are elements of one array with subscripts that are spelled differently.
bool areSiblings(const ir::Expr &One, const ir::Expr &Other);

/// For paths that are lists of a variable and of members, as the host's are: whether what the one
/// names is a part of what the other does.
template <typename Path> bool onePathHoldsOther(const Path &One, const Path &Other) {
  const size_t Common = std::min(One.size(), Other.size());
  return Common != 0 && std::equal(One.begin(), One.begin() + Common, Other.begin());
}

} // namespace gangway
