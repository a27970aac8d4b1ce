#pragma once

#include "Directive/Marker.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Checks that conditions are scalars, that bounds, sizes and queues are integers, and that no
/// variable is made private in two ways. Returns false after reporting an error.
bool checkClauseTypes(const Marker &Found, clang::ASTContext &Context);

} // namespace gangway
