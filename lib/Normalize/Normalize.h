// Takes abstraction out of regions and routines, so that analyses see loops and subscripts:
//
//   for (auto it = v.begin(); it != v.end(); ++it) *it = std::max(*it, low);
//
// becomes a loop over a pointer whose body has no call and takes no variable's address.
#pragma once

#include "IR/Module.h"

namespace gangway {

/// Inlines accessors, functors and lambdas, splits local records into scalars, forwards
/// temporaries, and drops the functions that are no longer reached. Keeps the meaning, the user's
/// variables and every loop directive.
void normalize(ir::Module &M);

} // namespace gangway
