// Lets neighbouring accesses share their address arithmetic:
//
//   v[j * n + i] = u[(j + 1) * n + i] + u[j * n + i - 1];
//
// becomes
//
//   long cell = j * n + i;
//   v[cell] = u[cell + n] + u[cell - 1];
//
// NVIDIA's compiler does not find this by itself. It then needs more registers for addresses than
// for data, and misses that two jammed iterations load the same element.
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway {

void factorSubscripts(ir::Module &M, UseAnalysis &Use, ir::Stmt &Kernel);

} // namespace gangway
