// Withholds the launches of regions that a fused kernel may take the place of; abi.h has the idea.
// With a fusion of the regions A and B, and a third region C,
//
//   A, B, C        become   the fused kernel, C
//   A, C           stay as they are, and so do A, a transfer, B
//
// What is fused depends only on the order of the program's own calls, never on timing, since fused
// arithmetic may round in another way.
#pragma once

#include "api/RegionState.h"

namespace gangway::runtime {

// These are for a region that IsOffered, and need the device's lock.

/// False if other work has come in between, so that the caller must enqueue the launch.
bool withholdLaunch(Region &R, const gangway_kernel &K, const Launch &Call);
/// The region has made all of its launches.
void closeOffer(const Region &R);

} // namespace gangway::runtime
