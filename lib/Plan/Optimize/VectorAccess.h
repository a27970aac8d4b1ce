// Vector access loads or stores up to 16 bytes of neighbouring values with one instruction:
//
//   y[i] = 2 * x[i];                  one load and one store for four floats, in a jammed loop
//   r = body[i].x + body[i].y;        one load for both members, if `body` is aligned to 16 bytes
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Plan/Optimize/NestProfile.h"

namespace gangway {

/// Jammed, a proposal for a single loop, changed so that its copies are neighbouring iterations
/// that access memory together. The kernel itself tests how the arrays are aligned.
std::optional<NestParameters> proposeVectorAccess(NestProfile &Nest, const NestParameters &Jammed);

/// The arrays of records whose members Kernel could access together, if the launcher finds them
/// aligned.
VariableSet findWideRecords(const LoopContext &Context, const KernelPlan &Kernel);

} // namespace gangway
