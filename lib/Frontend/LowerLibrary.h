// The compiler's builtins, and the functions of the C, C++ and OpenACC libraries that the device
// has in another form.
#pragma once

#include "Frontend/LowerBody.h"

namespace gangway::lowering {

/// Whether calls to Callee are for lowerLibraryCall, even if a header gives it a body.
bool isLibraryFunction(const ModuleLowering &Unit, const clang::FunctionDecl &Callee);

/// Yields what BodyLowering::call does, or nothing after an error.
std::optional<const ir::Expr *> lowerLibraryCall(BodyLowering &Body, const clang::CallExpr &Call);

} // namespace gangway::lowering
