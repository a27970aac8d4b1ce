// Vector access loads or stores up to 16 bytes of neighbouring values with one instruction:
//
//   y[i] = 2 * x[i];                  one load and one store for four floats, in a jammed loop
#pragma once

#include "Plan/Optimize/NestProfile.h"

namespace gangway {

/// Jammed, a proposal for a single loop, changed so that its copies are neighbouring iterations
/// that access memory together. The kernel itself tests how the arrays are aligned.
std::optional<NestParameters> proposeVectorAccess(NestProfile &Nest, const NestParameters &Jammed);

} // namespace gangway
