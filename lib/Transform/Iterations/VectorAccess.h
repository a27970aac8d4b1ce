// Deals out a lone loop in batches. Three loops follow one another, and each takes what the one
// before has left: packs of neighbouring iterations, if the arrays are aligned alike; batches of
// iterations that are a whole grid apart; and single iterations.
#pragma once

#include "Transform/Iterations/Iterations.h"

namespace gangway {

/// Packed holds the plan's packed lvalues in the kernel's terms.
ir::Stmt *dealStream(const Iterations &Nest, llvm::ArrayRef<const ir::Expr *> Packed);

} // namespace gangway
