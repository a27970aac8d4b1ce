// Keeps in a register each element that an iteration stores before it reads it, and stores it once,
// if a flag says that anything else may read it:
//
//   t[i] = a[i] * 2;              double t_held = a[i] * 2;
//   b[i] = t[i] + 1;              b[i] = t_held + 1;
//                                 if (keeps_t) t[i] = t_held;
#pragma once

#include "Analysis/Memory/Uses.h"
#include "IR/Module.h"

namespace gangway {

/// Nest is a tight nest of parallel loops with directives. No two of Arrays, which are pointers,
/// may overlap each other or anything else that it touches. Returns the flag of each array that it
/// has done this for.
llvm::MapVector<const ir::Variable *, const ir::Variable *>
holdScratchArrays(ir::Module &M, ir::Stmt &Nest, const VariableSet &Arrays);

} // namespace gangway
