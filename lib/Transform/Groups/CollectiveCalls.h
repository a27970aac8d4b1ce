// Gives each call of a gang, worker or vector routine a statement of its own, which the whole group
// runs, so that the rest of the statement can be left to one thread:
//
//   out[w] = count(line++);   becomes   int *a = line++; int result = count(a); out[w] = result;
#pragma once

#include "Transform/Groups/ThreadGroup.h"

namespace gangway {

void separateCollectiveCalls(ir::Module &M, UseAnalysis &Use, GroupCode &Code);

/// Moves Loop's condition and step into its body, where they are ordinary statements, and returns
/// the declaration that must precede it. Loop is a For or a DoWhile, and becomes an endless For.
ir::Stmt *openLoopHeader(ir::Module &M, ir::Stmt &Loop);

} // namespace gangway
