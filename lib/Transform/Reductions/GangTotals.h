// Completes the reductions that span a kernel's gangs, within the same launch.
//
// Each gang stores its totals in scratch memory. The last one to finish combines them in the order
// of the gangs' numbers, so the result has the same bits whichever gang that is.
#pragma once

#include "Transform/Groups/Storage.h"
#include "Transform/Partition.h"

namespace gangway {

struct GangTotal {
  Accumulator Own;
  Extent Target;                        ///< The device copy; unused if there is a Result.
  const ir::Variable *Result = nullptr; ///< A gangway_result parameter.
};

/// Appends to Code's Body the statements that store the gang's totals, and returns the one that
/// combines them, which must end the kernel and needs no further pass.
ir::Stmt *finishReductions(const ir::Builder &B, llvm::ArrayRef<GangTotal> Totals, GroupCode &Code,
                           KernelArguments &Arguments);

} // namespace gangway
