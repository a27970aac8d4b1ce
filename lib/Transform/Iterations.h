// Numbers the iterations of a nest, and deals the numbers out to gangs and threads.
//
//   for (unsigned k = blockIdx.x * blockDim.x + threadIdx.x; k < rows * columns;
//        k += gridDim.x * blockDim.x) { int j = k / columns, i = k % columns; ... }
//
// Stepping by the size of the grid makes the loop right for a launch of any shape.
#pragma once

#include "Plan/Schedule.h"
#include "Transform/Bindings.h"

namespace gangway {

struct Iterations {
  std::vector<ir::Stmt *> Before; ///< Works out the bounds, once.
  ir::Stmt *Loop = nullptr;       ///< Its Body declares the counters; append the rest to it.
  const ir::Expr *IsLast = nullptr;
};

/// Binds the counters of Plan's nest in Names. Enclosing is the team that reaches the loop.
Iterations dealIterations(const LoopPlan &Plan, const Team &Enclosing, Bindings &Names,
                          ir::Module &M);

} // namespace gangway
