// Deals out a matrix product a tile to a gang:
//
//   for each of the gang's tiles
//     each thread starts its iterations, and keeps their sums in registers
//     for each strip of the inner loop
//       all threads load the strip's factors
//       they multiply the strip before it, which hides the wait for those loads
//       they store the factors in shared memory; barrier
//     each thread finishes its iterations
//
// The kernel needs exactly the planned number of threads in a block.
#pragma once

#include "Transform/Iterations/Iterations.h"

namespace gangway {

/// LowerPart gives a Block that runs a part of an iteration, after a copy of Nest's body().
ir::Stmt *dealMatrixProduct(const Iterations &Nest, const Bindings &Names,
                            llvm::function_ref<ir::Stmt *(const ir::Stmt &)> LowerPart);

} // namespace gangway
