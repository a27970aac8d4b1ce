// Takes `__restrict__` away where it is true, but the CUDA compiler would draw a wrong conclusion.
//
//   k(int *__restrict__ a, const int *__restrict__ b)      k(int *__restrict__ a, const int *b)
//     a[j] = 5;                                       ->     a[j] = 5;
//     x = c ? a[i] : b[i];                                   x = c ? a[i] : b[i];
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway {

/// Body and Parameters are those of a kernel or a routine whose loops are already shared out.
void dropUnsafeRestrict(ir::Module &M, UseAnalysis &Use, ir::Stmt &Body,
                        std::vector<const ir::Variable *> &Parameters, bool HasBarriers);

} // namespace gangway
