// Replaces calls with the bodies of their functions.
#pragma once

#include "Analysis/Memory/Uses.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway::normalizing {

/// A function's body, ready to be copied to its calls.
struct InlineBody {
  const ir::Stmt *Code = nullptr;       ///< A Block with no return.
  const ir::Variable *Result = nullptr; ///< What Code assigns to instead; null for void.
  bool IsExpressible = false;
  /// The body is a detail of its caller, whose variables are not worth keeping.
  bool IsAccessor = false;
};

using InlineBodies = llvm::DenseMap<const ir::Function *, InlineBody>;

void inlineCalls(ir::Module &M, UseAnalysis &Use, ir::Stmt &Block, const InlineBodies &Bodies);

/// Whether F is the call operator of a lambda or a functor.
bool isCallOperator(const ir::Function &F);

} // namespace gangway::normalizing
