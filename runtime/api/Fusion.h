// Withholds the regions that a fused kernel may take the place of; abi.h has the idea. With a
// fusion of the regions A and B, and a third region C,
//
//   A, B, C        become   the fused kernel, C
//   A, C           stay as they are, and so do A, a transfer, B
//
// What is fused depends only on the order of the program's own calls, never on timing, since fused
// arithmetic may round in another way.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Launches the region's kernels now or later, or a fused kernel in their place. It needs the
/// device's lock, and Context::mayFuse.
void offerRegion(Context &C, const gangway_site *Site, const gangway_fusible &Own,
                 const gangway_passed *Variables, const gangway_word *Words);

} // namespace gangway::runtime
