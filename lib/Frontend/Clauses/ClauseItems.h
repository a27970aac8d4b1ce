#pragma once

#include "Directive/Marker.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Reports each item that its clause cannot take: a section outside its array, a reduction of a
/// type that lacks the operator, and the like. The bounds must be known to be integers.
void checkClauseItems(const Marker &Found, clang::ASTContext &Context);

} // namespace gangway
