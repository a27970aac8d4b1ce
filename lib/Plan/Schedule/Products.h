// Recognises products: nests whose inner loops combine what a row shares with what a column shares.
//
//   for (i ...) for (j ...)
//     for (k ...) sum += a[i][k] * b[k][j];
//
// All iterations along `j` load the same `a[i][k]`, and all along `i` the same `b[k][j]`. The
// scheduler, unroll-and-jam and shared tiles all go by this one answer.
#pragma once

#include "Plan/Schedule/LoopFacts.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace gangway {

/// What the inner loops of a nest walk through, as seen from two of its members, X and Y.
struct Product {
  bool SharesAlongX = false;      ///< A load depends on Y but not on X.
  bool SharesAlongY = false;      ///< A load depends on X but not on Y.
  bool HasUnsharedAccess = false; ///< A load or a store depends on both.

  bool isTwoSided() const { return SharesAlongX && SharesAlongY; }
};

/// X and Y number two members of Loop's nest. Only inner loops that run the same trips in all its
/// iterations count.
Product findProduct(const LoopContext &Context, const LoopPlan &Loop, unsigned X, unsigned Y);

/// The lvalues in Loop that are other ones in its next iteration.
llvm::SmallPtrSet<const ir::Expr *, 8> movingIn(const LoopContext &Context, const ir::Stmt &Loop,
                                                const LoopShape &Shape);

} // namespace gangway
