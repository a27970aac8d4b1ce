// Finds the arrays in which one iteration uses several neighbouring values:
//
//   r = body[i].x + body[i].y;
//   for (int k = 0; k < 8; k++) force[8 * i + k] = r;
//
// The CUDA compiler loads and stores those 16 bytes at a time, if it is told that the array is
// aligned so. The launcher tests that.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

VariableSet findWideRecords(const LoopContext &Context, const RegionPlan &Region,
                            const KernelPlan &Kernel);

} // namespace gangway
