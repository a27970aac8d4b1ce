// Pure routines, which do nothing but work out a number from the numbers that they are given:
//
//   double f(double x) { return x * table[(int)x]; }        is pure if `table` is a constant
//   double g(double x) { return x * scale; }                is not, since `scale` may change
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway {

using FunctionList = llvm::SmallSetVector<const ir::Function *, 2>;

/// Whether the declaration allows it to be pure.
bool worksOnNumbers(const ir::Function &Routine);
bool isPure(const ir::Module &M, UseAnalysis &Use, const ir::Function &Routine);

} // namespace gangway
