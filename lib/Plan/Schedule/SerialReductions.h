// Says when a reduction that no clause states gives what the loop gives in order. Its operator may
// be regrouped, but the code around the operator may still notice another order:
//
//   ok = ok && a[i] > 0;      reads no further than the first failure, where `a` may end
//   if (c) ok = ok && b;      leaves an `ok` of 5 as it is if `c` never holds
//   m = m > x ? m : x;        forgets a NaN in `x`, and all that came before it
#pragma once

#include "Analysis/Loops/Reductions.h"
#include "Plan/Model/Context.h"
#include "Plan/Model/Schedule.h"
#include "llvm/Support/Error.h"

namespace gangway {

/// What the launcher must test for Found to be safe on Object. Fails, with an obstacle to running
/// the loop in parallel, if no test will do.
llvm::Expected<LaunchConditions> conditionsForSerialMeaning(const LoopContext &Context,
                                                            const ir::Expr &Object,
                                                            const InferredReduction &Found);

} // namespace gangway
