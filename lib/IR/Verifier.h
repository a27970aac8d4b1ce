#pragma once

#include "IR/Module.h"
#include "llvm/Support/Error.h"

namespace gangway::ir {

/// Checks types, lvalues, scopes and jumps in every function and region. A failure is a fault of
/// the stage that ran last, never of the user.
llvm::Error verify(const Module &M);

} // namespace gangway::ir
