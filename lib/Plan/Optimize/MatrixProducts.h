// Recognises the nests whose inner loops do nothing but add up products of what a row of iterations
// shares and what a column shares:
//
//   for (i ...) for (j ...)
//     if (j <= i) {
//       c[i][j] *= beta;
//       for (k ...) c[i][j] += alpha * a[i][k] * b[j][k];
//     }
//
// Here the factors are `alpha * a[i][k]` and `b[j][k]`. Each is worked out once for a whole tile,
// and the products are added in the order of the source. Loops has already brought the other orders
// of the three loops into this one. The bounds of `k` may depend on `i` and `j`, as in the product
// of a triangular matrix.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Optimize/NestProfile.h"

namespace gangway {

/// Nest is the gang loop that is all of Kernel, and has passed canJam and canTile. The kernel is
/// only launched if each pair in Tested lies apart.
std::optional<NestParameters> proposeMatrixProduct(NestProfile &Nest, const HostValues &Host,
                                                   const KernelPlan &Kernel,
                                                   llvm::ArrayRef<VariablePair> Tested);

} // namespace gangway
