// The launcher of a compute construct. It enters the region's data, chooses each kernel's variant
// and shape, launches, and leaves. It returns 0, having done nothing, if the host is to run the
// region instead.
#pragma once

#include "Plan/Plan.h"

namespace gangway {

/// Prints the whole of `static int LAUNCHER(const gangway_word *gangway_in)`. Plan must have been
/// through buildKernels.
void printComputeLauncher(const ir::Module &M, const ir::Construct &Construct,
                          const ModulePlan &Plan, llvm::raw_ostream &Out);

} // namespace gangway
