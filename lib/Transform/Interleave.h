// Runs copies of a loop's body side by side, statement by statement:
//
//   y[i] += x[i];   becomes   float y0 = y[i0] + x[i0], y1 = y[i1] + x[i1]; y[i0] = y0; y[i1] = y1;
//
// An inner loop whose bounds are the same for all copies stays one loop, around all their bodies.
#pragma once

#include "IR/Builder.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway {

/// What some variables of a body stand for in one copy of it.
using Substitution = llvm::DenseMap<const ir::Variable *, const ir::Expr *>;

/// A Block with one copy of Body for each of Copies, each with its own local variables. The copies
/// must not depend on each other, and Body must hold no jump.
ir::Stmt *interleave(ir::Module &M, const ir::Stmt &Body, std::vector<Substitution> Copies);

/// Replaces, in place, the loads of Values' variables.
void substitute(ir::Module &M, ir::Stmt &Code, const Substitution &Values);

} // namespace gangway
