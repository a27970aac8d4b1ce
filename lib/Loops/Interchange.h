// Moves parallel loops outwards, by fusing those that stand side by side and interchanging them
// with the sequential loops around them:
//
//   for (j ...) c[i][j] *= beta;                   for (j ...) {
//   for (k ...)                                      c[i][j] *= beta;
//     for (j ...) c[i][j] += a[i][k] * b[k][j];      for (k ...) c[i][j] += a[i][k] * b[k][j];
//                                                  }
//
// A thread then keeps one element through all the steps, with no barrier or launch between them.
// Each value of `j` still sees its statements in the old order. So the new form means the same if
// its loop over `j` carries no dependence, and that is the one test that is made.
//
// The change is only kept if every parallel loop inside can follow, so that no parallelism is lost.
#pragma once

#include "Loops/Draft.h"

namespace gangway {

void hoistParallelLoops(Draft &Code);

/// Makes one nest of the whole draft. If that fails, the draft is of no further use.
bool hoistAll(Draft &Code);

} // namespace gangway
