// The functions that nvc gives device code, and that runtime/include/gangway/builtins.h gives the
// host. For example, `atomicAdd(p, 2)` becomes the same IR as an `atomic capture` of `*p += 2`.
#pragma once

#include "Frontend/Lower/Body.h"

namespace gangway::lowering {

bool isNvcBuiltin(const clang::FunctionDecl &Callee);
/// Whether the file has the means to ask which lane runs its code.
bool mayAskForLane(const clang::ASTContext &Context);

/// Call is to a function for which isNvcBuiltin holds. Yields what BodyLowering::call does.
const ir::Expr *lowerNvcBuiltin(BodyLowering &Body, const clang::CallExpr &Call);

} // namespace gangway::lowering
