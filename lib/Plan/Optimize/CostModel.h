// Estimates the time of one iteration of a nest, in units of one coalesced access, so that
// candidates can be ranked. For `y[i] += 2 * x[i]` on floats it adds up
//
//   plain                 3 transactions, 3 instructions and one wait for memory
//   jammed by 4           3 transactions, 3 instructions and a quarter of a wait
//   with vectors of 4     3 transactions, 3/4 of an instruction and a quarter of a wait
//
// Only the order of the figures matters. Model/Target.h has the constants.
#pragma once

#include "Plan/Optimize/NestProfile.h"

namespace gangway {

double estimateCost(NestProfile &Nest, const NestParameters &Parameters);

} // namespace gangway
