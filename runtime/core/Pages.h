// What the process may do with a range of host memory, found out without faulting.
#pragma once

#include "core/Section.h"

namespace gangway::runtime {

/// No system has smaller pages.
constexpr Address PageBytes = 4096;

/// Whether the process has the page at all, whatever it may do with it.
bool isMapped(Address Byte);
bool isReadable(Address Byte);
bool isWritable(Address Byte);
/// Whether the first and the last byte of a range that is not empty can be read.
bool hasReadableEnds(Range Host);
/// The parts of Host that can be read, in order. Each is all that one array could span.
std::vector<Range> readableParts(Range Host);
/// How many of the first and the last byte can be written; none of a constant in read-only memory.
unsigned writableEnds(Range Host);

} // namespace gangway::runtime
