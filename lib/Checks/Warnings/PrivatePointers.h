// `private(p)` makes a private pointer with no value, and not a private copy of its array:
//
//   #pragma acc parallel loop private(scratch)
//   for (int i = 0; i < n; i++) scratch[0] = a[i];    // Goes through an uninitialised pointer.
#pragma once

#include "IR/Diagnostics.h"
#include "IR/Module.h"

namespace gangway {

/// Warns where a region or a routine uses such a pointer before it can have assigned to it.
void warnOfPrivatePointers(const ir::Module &M, Diagnostics &Diags);

} // namespace gangway
