// Atomic constructs, for gangs that run on the host's cores. `v = x[i] *= f(i)` becomes
//
//   { __typeof__(&x[i]) gangway_at = &x[i]; ... gangway_operand = f(i);
//     gangway_load(gangway_at, &gangway_old, ...);
//     do gangway_new = gangway_old * gangway_operand; while (!gangway_exchange(...));
//     v = gangway_new; }
//
// OpenMP's own atomic construct takes fewer forms, and needs libatomic for wide types.
#pragma once

#include "Frontend/Occurrences.h"
#include "Rewrite/Text/Edits.h"

namespace gangway {

/// Comes after all other edits of the construct's statement.
void makeAtomic(llvm::ArrayRef<Occurrence *> Instances, Edits &Changes);

} // namespace gangway
