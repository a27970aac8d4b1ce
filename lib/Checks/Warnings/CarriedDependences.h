// A directive promises that a loop's iterations are independent, and Gangway takes its word. In
//
//   #pragma acc parallel loop
//   for (int i = 1; i < n; i++) a[i] += a[i - 1];
//
// they are not, so the result depends on the order in which the threads happen to run.
#pragma once

#include "Checks/Warnings/SharedAccesses.h"

namespace gangway {

/// Warns once for each loop that is shared out and is sure to carry a dependence. It skips the
/// loops in Reported, and adds those that it reports.
void warnOfCarriedDependences(UseAnalysis &Use, SharedAccesses &Shared, LoopSet &Reported,
                              Diagnostics &Diags);

/// The same for a scalar, as in `b[i] = a[i] - previous; previous = a[i]`. Region is null for
/// a routine. A scalar that it names in `firstprivate` may be meant as each gang's cache.
void warnOfCarriedScalars(UseAnalysis &Use, const Schedule &Loops, const ir::Region *Region,
                          Diagnostics &Diags);

} // namespace gangway
