// Passes on to the CUDA compiler those of the user's promises that hold of all of a function:
//
//   void axpy(double *restrict y, const double *restrict x)     both become `__restrict__`
//   void f(double *restrict a) { saved = a; saved[0] = a[1]; }  `a` does not
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway::normalizing {

void markExclusiveParameters(ir::Module &M, ir::Function &F);

} // namespace gangway::normalizing
