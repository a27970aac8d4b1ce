// Starts an iteration's loads before its arithmetic:
//
//   p = a[i] / r; q = b[i] / p;   becomes   e0 = a[i]; e1 = b[i]; p = e0 / r; q = e1 / p;
//
// A division or a library function has a slow path, and ptxas moves no load across that branch. A
// long body would then wait for memory once after each of them, instead of once in all.
#pragma once

#include "Plan/Model/Candidate.h"
#include "Plan/Model/Context.h"

namespace gangway {

/// Takes the loads in the leading statements of Loop's body, up to its first store or branch, each
/// as early as its subscripts allow.
std::optional<NestParameters> proposeEarlyLoads(const LoopContext &Context, const LoopPlan &Loop);

} // namespace gangway
