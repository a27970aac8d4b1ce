// Worker-single and vector-single mode (OpenACC 3.4, section 1.2): code between partitioned loops
// happens once for each gang or worker, though all its threads are running.
//
//   double pivot = a[k][k];         every thread works this out for itself;
//   for (j ...) a[k][j] /= pivot;   a barrier, since this writes what the line above read;
//   done[k] = 1;                    only the group's first thread, its leader, runs this.
//
// All threads follow the same branches and loops. A variable that they could not each keep up to
// date on their own is shared by the group instead.
#pragma once

#include "Transform/Groups/ThreadGroup.h"

namespace gangway {

/// Edits Code's Body, and fills in its Owners and HasBarriers.
void enterSingleMode(ir::Module &M, UseAnalysis &Use,
                     llvm::ArrayRef<const ir::Variable *> Parameters, GroupCode &Code);

} // namespace gangway
