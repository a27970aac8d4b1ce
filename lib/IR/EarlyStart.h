// Which kernels wait for the previous one themselves, so that the runtime may start them early; see
// gangway/kernel/start.cuh.
#pragma once

#include "IR/Module.h"

#include "llvm/ADT/STLExtras.h"

namespace gangway::ir {

/// Loads through a restrict parameter take the read-only path, which that wait does not order.
inline bool awaitsPreviousKernel(const Function &F) {
  return F.IsKernel && llvm::none_of(F.Parameters, [](const Variable *Parameter) {
           return Parameter->IsExclusive;
         });
}

} // namespace gangway::ir
