// Stops a region that may overwrite a bound by which its data was copied. In
//
//   for (int i = 0; i < n; i++) rows[i][to[i]] = 9;
//   for (int j = 0; j < *count; j++) a[j] = 0;
//
// the copy of `a[0:*count]` is too short if `count` points into one of the rows. A region whose
// data is present copies nothing, so it watches nothing.
#pragma once

#include "parts/KernelView.h"

namespace gangway::runtime {

/// Carries out the watches of View, once the region has mapped and linked everything.
void refuseChangedBounds(Context &C, const gangway_reach &Reach, KernelView &View);

} // namespace gangway::runtime
