#pragma once

#include "Directive/Marker.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// With -cuda, `__device__` and `__constant__` are macros for an `annotate` attribute with this
/// text.
constexpr llvm::StringLiteral DeviceAnnotation = "gangway_device";

/// Once the translation unit has been parsed, finds the functions of its routine directives and
/// the globals of its declare directives, and reports those that are wrong. A global with the
/// DeviceAnnotation counts as in `declare copyin`, and a function as a `routine`.
void resolveDeclarations(clang::ASTContext &Context, DirectiveTable &Table);

} // namespace gangway
