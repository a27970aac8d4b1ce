// What a piece of code costs on the target, whatever its schedule. The scheduler places the lanes
// by these figures, and Optimize/CostModel.h ranks candidates by them.
#pragma once

#include "Analysis/Loops/Strides.h"
#include "Plan/Model/Target.h"

namespace gangway {

/// What a warp's access costs if neighbouring lanes are Step apart.
double transactionCost(Stride Step);
/// How often an access is taken to run, if Depth inner loops enclose it.
double tripsAtDepth(unsigned Depth);
/// About how many instructions Code takes, given that its subscripts share their arithmetic.
unsigned instructionsIn(const ir::Stmt &Code);

} // namespace gangway
