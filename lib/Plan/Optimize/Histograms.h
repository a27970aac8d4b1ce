// Finds the arrays that a kernel only adds to, such as the bins of a histogram:
//
//   #pragma acc atomic
//   bins[bin]++;
//
// The whole grid contending for a few addresses is hundreds of times slower than each gang
// counting in shared memory and adding its counts once. A sum reduction over an array is done in
// the same way if it is of integers, whose order cannot show, or if the data picks the element.
#pragma once

#include "Plan/Model/ModulePlan.h"
#include "Plan/Schedule/LoopFacts.h"

namespace gangway {

/// Fills Kernel's Tallies, and sets aside the reductions that they replace. Region's data must be
/// planned.
void planHistograms(const LoopContext &Context, const RegionPlan &Region, KernelPlan &Kernel);

/// The array or pointer variable, if Update is `a[i] += x` or `a[i] -= x`, atomic or not, or is
/// such an atomic update of `*a`. An atomic update of a scalar gives that, as an array of one.
const ir::Variable *addedTo(const ir::Expr &Update);
const ir::Type *binType(const ir::Variable &Array);

} // namespace gangway
