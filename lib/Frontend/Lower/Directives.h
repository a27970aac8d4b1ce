// The directives that stand in device code.
#pragma once

#include "Frontend/Lower/Body.h"

namespace gangway::lowering {

/// Emits the body of a compute construct, and fills in Region's private and reduction clauses.
void lowerComputeConstruct(BodyLowering &Body, const Marker &Construct, ir::Region &Region);

/// Emits a loop, atomic or cache directive with its statement. Any other one is an error.
void lowerDirective(BodyLowering &Body, const Marker &Found);

void lowerAtomic(BodyLowering &Body, const Marker &Found);

} // namespace gangway::lowering
