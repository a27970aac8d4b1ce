// Gives an integer that a nest steps by a fixed amount its value from the counters, so that one
// iteration need not wait for the last:
//
//   for (j = 0; j < m; j++)              for (j = 0; j < m; j++)
//     for (i = 0; i < n; i++)              for (i = 0; i < n; i++) {
//       packed[p++] = a[j][i];               int own = p + j * n + i;
//                                            packed[own++] = a[j][i];
//                                          }
//                                        p += m * n;
//
// The change is only kept if the loop is then parallel.
#pragma once

#include "Loops/Draft.h"

namespace gangway {

void substituteInductions(Draft &Code);

} // namespace gangway
