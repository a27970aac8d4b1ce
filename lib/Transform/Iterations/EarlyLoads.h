// Starts an iteration's loads before its arithmetic.
//
// A division or a library function has a slow path, and ptxas moves no load across that branch. A
// long body would then wait for memory once after each of them, instead of once in all.
#pragma once

#include "IR/Builder.h"

namespace gangway {

/// Gives the loads in Body's leading statements, up to its first store or branch, declarations of
/// their own, each as early as its subscripts allow.
void startLoadsEarly(ir::Module &M, ir::Stmt &Body);

} // namespace gangway
