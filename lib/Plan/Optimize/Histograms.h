// Histogram privatisation finds the arrays that a kernel only adds to, such as the bins of a
// histogram:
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

struct HistogramProposal {
  std::vector<Histogram> Histograms;
  /// What must lie apart so that no thread reads under another name what it has counted.
  std::vector<VariablePair> MustNotOverlap;
};

/// Region's data must be planned. If MayTest is false, the proposal needs no test besides Tested.
HistogramProposal proposeHistograms(const LoopContext &Context, const RegionPlan &Region,
                                    const KernelPlan &Kernel, llvm::ArrayRef<VariablePair> Tested,
                                    bool MayTest);

} // namespace gangway
