// The gangs of a `parallel` region do not wait for each other between its loops (OpenACC 3.4,
// section 2.9.2). So in
//
//   #pragma acc parallel
//   {
//     #pragma acc loop
//     for (int i = 0; i < n; i++) a[i] = i;
//     #pragma acc loop
//     for (int i = 0; i < n; i++) b[i] = a[n - 1 - i];
//   }
//
// a gang may read an element before another gang has written it. Reading `a[i]` there would do no
// harm, since loops of one shape give a gang the same iterations.
#pragma once

#include "Checks/Warnings/SharedAccesses.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Warns where a gang loop of the kernel writes what other gangs read outside that run of the loop.
/// It skips the loops in Reported.
void warnOfRacesBetweenGangs(SharedAccesses &Shared, const KernelPlan &Kernel, LoopSet &Reported,
                             Diagnostics &Diags);

} // namespace gangway
