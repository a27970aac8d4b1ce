// Deals out a lone loop that is unrolled and jammed. For `y[i] = 2 * x[i]`, three loops follow one
// another, and each takes what the one before has left:
//
//   1. vectors of neighbouring iterations, if `x` and `y` are aligned alike;
//   2. several iterations at a time that lie a whole grid apart;
//   3. single iterations.
#pragma once

#include "Transform/Iterations/Iterations.h"

namespace gangway {

/// Vectors holds the candidate's vector accesses in the kernel's terms.
ir::Stmt *dealJammedLoop(const Iterations &Nest, llvm::ArrayRef<const ir::Expr *> Vectors);

} // namespace gangway
