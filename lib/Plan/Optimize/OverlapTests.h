// Decides which of a kernel's parameters are `__restrict__`, and which overlap tests would make
// more of them so. In
//
//   for (k = 0; k < m; k++) y[i] += a[k] * x[i + k];
//
// the compiler must store `y[i]` in every trip, for fear that `a` or `x` is `y`. If the launcher
// finds that they lie apart, `y[i]` can stay in a register.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// The pairs besides Tested that must lie apart for all of Kernel's pointers to be `__restrict__`.
/// There are none unless a store through one holds up a load through another, or several of Wide,
/// the arrays of records, are written.
std::vector<VariablePair> proposeOverlapTests(const LoopContext &Context, const RegionPlan &Region,
                                              const KernelPlan &Kernel,
                                              llvm::ArrayRef<VariablePair> Tested,
                                              const VariableSet &Wide);

/// The variables whose parameters are `__restrict__` in a kernel that is only launched if each pair
/// in Tested lies apart.
VariableSet findExclusive(const LoopContext &Context, const RegionPlan &Region,
                          const KernelPlan &Kernel, llvm::ArrayRef<VariablePair> Tested);

} // namespace gangway
