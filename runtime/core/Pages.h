// What the process may do with a range of host memory, found out without faulting.
#pragma once

#include "core/Section.h"

namespace gangway::runtime {

/// Whether the first and the last byte of a range that is not empty can be read.
bool hasReadableEnds(Range Host);
/// How many of those two can be written; none of a constant in read-only memory.
unsigned writableEnds(Range Host);

} // namespace gangway::runtime
