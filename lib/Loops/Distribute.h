// Makes tight, rectangular nests of the parallel loops around a long inner loop, so that they can
// be collapsed and tiled. Statements beside the second loop get a nest of their own, and a triangle
// becomes a condition:
//
//   for (i = 0; i < n; i++) {             for (i = 0; i < n; i++) c[i][i] = 1;
//     c[i][i] = 1;                        for (i = 0; i < n; i++)
//     for (j = 0; j < i; j++)               for (j = 0; j < n - 1; j++)
//       for (k ...) c[i][j] += ...;           if (j < i)
//   }                                           for (k ...) c[i][j] += ...;
#pragma once

#include "Loops/Draft.h"

namespace gangway {

/// Splits the outermost parallel loops. Each part is a kernel.
void distributeLoops(Draft &Code);

/// Keeps the order of all iterations, so it needs no proof.
void squareTriangles(Draft &Code);

} // namespace gangway
