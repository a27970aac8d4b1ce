// The compiler's builtins, and the functions of the C, C++ and OpenACC libraries that the device
// has in another form.
#pragma once

#include "Frontend/Lower/Body.h"

namespace gangway::lowering {

/// Whether calls to Callee are for lowerLibraryCall, even if a header gives it a body.
bool isLibraryFunction(const ModuleLowering &Unit, const clang::FunctionDecl &Callee);

/// Yields what BodyLowering::call does, or nothing after an error.
std::optional<const ir::Expr *> lowerLibraryCall(BodyLowering &Body, const clang::CallExpr &Call);

/// In C, glibc's isalpha, tolower and their like are macros that look in a table of the host.
/// Null unless Source is such a look-up.
const ir::Expr *lowerCharacterLookup(BodyLowering &Body, const clang::Expr &Source);

} // namespace gangway::lowering
