// What the rest of the runtime tells a comparison; see compare.h.
#pragma once

#include "core/Section.h"

namespace gangway::runtime {

/// In the host's version of a region, one gang has added this much to a sum. The error of a sum
/// grows with its terms, however small their total.
void noteTerm(Range Sum, double Magnitude);

} // namespace gangway::runtime
