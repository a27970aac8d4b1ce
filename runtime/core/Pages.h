// What the process may do with a range of host memory, found out without faulting.
#pragma once

#include "core/Section.h"

namespace gangway::runtime {

/// Whether the first and the last byte of a range that is not empty can be read.
bool hasReadableEnds(Range Host);
/// False for a constant in read-only memory. Only the middle byte is tried, since an inferred
/// section may reach a little beyond its array.
bool isWritable(Range Host);

} // namespace gangway::runtime
