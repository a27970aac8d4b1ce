// Keeps the recurrences of a thread's sequential loops in registers, and loads ahead of them. In
//
//   for (int i = 1; i < n; i++) x[i] = d[i] - c[i] * x[i - 1];
//
// `x[i - 1]` is what the trip before has worked out, and nothing stores to `c` or `d`. So a thread
// loads those two for a strip of eight trips at once, and waits for memory once instead of eight
// times. Where each lane has a row of its own, the lanes move each other's strips.
//
// Only what every trip is sure to access is loaded early, and only if no other access can meet it.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Model/ModulePlan.h"
#include "Plan/Optimize/NestProfile.h"

namespace gangway {

/// Parameters for a nest of Kernel, with ever shorter strips; none if it has no such loop. The
/// kernel is only launched if each pair in Tested lies apart.
std::vector<NestParameters> proposeRecurrences(NestProfile &Nest, const HostValues &Host,
                                               const RegionPlan &Region, const KernelPlan &Kernel,
                                               llvm::ArrayRef<VariablePair> Tested);

} // namespace gangway
