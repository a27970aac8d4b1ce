// Finds memory for the variables that a group shares, and for arrays that do not suit a thread's
// stack. In order of preference: the block's shared memory, a slice of scratch memory that the
// launcher provides, and the device heap.
#pragma once

#include "Plan/Model/HostValues.h"
#include "Plan/Plan.h"
#include "Transform/Groups/ThreadGroup.h"
#include "Transform/KernelInterface.h"

namespace gangway {

/// The arguments of a kernel that is being built.
struct KernelArguments {
  std::vector<const ir::Variable *> Parameters;
  KernelInterface Interface;
  VariableSet KnownToHost; ///< Parameters whose values the launcher has.

  /// What the launcher can work out of the values in Kernel.
  HostValues hostValues(ir::Module &M, UseAnalysis &Use, ir::Stmt &Kernel) const;

  /// Adds a parameter that points to Count elements of scratch memory for each owner.
  const ir::Variable *addScratch(const ir::Builder &B, const llvm::Twine &Name,
                                 const ir::Type *Element, const ir::Expr *Count,
                                 KernelInterface::Owner Each);
};

/// Arguments is null in a routine, which has no scratch memory.
void placeStorage(ir::Module &M, UseAnalysis &Use, GroupCode &Code, KernelArguments *Arguments);

} // namespace gangway
