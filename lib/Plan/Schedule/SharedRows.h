// Programs count on gang loops of one length to give a gang the same iterations. In
//
//   #pragma acc parallel
//   {
//     #pragma acc loop gang
//     for (i = 0; i < n; i++)
//       #pragma acc loop vector
//       for (j = 0; j < m; j++) a[i][j] = f(i, j);
//     #pragma acc loop gang
//     for (i = 0; i < n; i++) total[i] = sum(a[i], m);
//   }
//
// a gang only reads the rows that it has written. That would no longer hold if the first nest were
// collapsed, or if the lanes shared the iterations of just one of the two loops.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/Schedule.h"

namespace gangway {

using GangLoopSet = llvm::SmallPtrSet<const ir::Stmt *, 4>;

/// The gang loops in Code that must give each iteration to a whole gang, because Proposed would
/// let one gang touch what another writes, where the program's own loops do not.
GangLoopSet findLoopsThatShareRows(const LoopContext &Context, const ir::Stmt &Code,
                                   const Schedule &Proposed);

} // namespace gangway
