#pragma once

#include "Directive/Marker.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Once the translation unit has been parsed, finds the functions of its routine directives and
/// the globals of its declare directives, and reports those that are wrong.
void resolveDeclarations(clang::ASTContext &Context, DirectiveTable &Table);

} // namespace gangway
