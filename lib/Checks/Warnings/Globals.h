// A global that no declare directive names has no device copy of its own, so what a function
// wrote to it would be lost.
#pragma once

#include "Analysis/Memory/Uses.h"
#include "IR/Diagnostics.h"

namespace gangway {

/// Reports each statement of a function that may write to such a global.
void checkWritesToUndeclaredGlobals(const ir::Module &M, UseAnalysis &Use, Diagnostics &Diags);

} // namespace gangway
