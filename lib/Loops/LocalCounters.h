// Frees the loops whose counters outlive the region, as they do in `data create(i, j)`. Each gets a
// counter of its own, and the values that the old ones would be left with are stored afterwards:
//
//   for (j = 0; j < m; j++)              for (int j = 0; j < m; j++)
//     for (i = 0; i < n; i++) ...          for (int i = 0; i < n; i++) ...
//                                        j = m > 0 ? m : 0;
//                                        if (m > 0) i = n > 0 ? n : 0;
//
// A counter is left alone if one of its loops is under a condition, or has bounds that change.
#pragma once

#include "Loops/Draft.h"

namespace gangway {

void localizeCounters(Draft &Code);

/// In a kernels region, gives a counter of its own to each sequential loop around others that
/// shares one with other code. A shared counter would have to stay on the device, with a kernel to
/// step it.
void separateHostCounters(Draft &Code);

} // namespace gangway
