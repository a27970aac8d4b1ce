// Lets the bodies of fused loops share what each works out from the counters alone:
//
//   int k = p / n;  if (k > 0) t[p] = a[p];         int k = p / n;
//   int m = p / n;  if (m > 0) b[p] = t[p];         if (k > 0) { t[p] = a[p]; b[p] = t[p]; }
//
// NVIDIA's compiler would keep the branches apart, and wait for the loads of each in turn.
#pragma once

#include "IR/Module.h"

namespace gangway {

/// Does this in every block of Nest.
void mergeGuards(ir::Module &M, ir::Stmt &Nest);

} // namespace gangway
