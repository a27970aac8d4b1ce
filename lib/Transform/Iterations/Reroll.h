// Turns the copies that unroll-and-jam has made of a statement back into a loop, for the reader:
//
//   double value0 = u[cell];                double value[4];
//   double value1 = u[cell + n];            #pragma unroll
//   double value2 = u[cell + n * 2];        for (int copy = 0; copy < 4; copy++)
//   double value3 = u[cell + n * 3];          value[copy] = u[cell + n * copy];
//
// NVIDIA's compiler unrolls the loop into the same copies again, and keeps the array in registers.
// Copies that follow no such pattern stay as they are.
#pragma once

#include "IR/Module.h"

namespace gangway {

/// This is the last pass over a kernel, since the others would not see through the arrays.
void reroll(ir::Module &M, ir::Stmt &Kernel);

} // namespace gangway
