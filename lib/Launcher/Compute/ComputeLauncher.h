// The launcher of a compute construct. It enters the region's data, chooses each kernel's variant
// and shape, launches, and leaves. It returns 0, having done nothing, if the host is to run the
// region instead.
#pragma once

#include "Plan/Plan.h"
#include "Transform/KernelInterface.h"

namespace gangway {

struct LauncherFrame {
  std::string Name;
  /// Whole lines, which run while the region's data is on the device.
  std::string BeforeKernels, AfterKernels;
  /// If the region is a member of a fusion, its number and the list of those that it starts.
  std::string Offer;
};

/// Prints the whole of `static int NAME(const gangway_word *gangway_in)`. Region must have been
/// through buildKernels.
void printComputeLauncher(const ir::Module &M, const RegionPlan &Region,
                          const KernelInterfaces &Interfaces, const LauncherFrame &Frame,
                          llvm::raw_ostream &Out);

/// Prints the statements that launch a fused region's kernel, or return 0 if its guard fails. They
/// use `gangway_compute`, `gangway_in` and `gangway_items`.
void printGuardedSteps(const RegionPlan &Region, const KernelInterfaces &Interfaces,
                       llvm::raw_ostream &Out);

} // namespace gangway
