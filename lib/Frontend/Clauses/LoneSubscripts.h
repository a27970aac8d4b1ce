// `copy(p[n])` names one element, but programs written for old PGI compilers mean `p[0:n]`.
#pragma once

#include "Directive/Marker.h"

namespace gangway {

/// Warns, with a fix-it, at each such item of Found's data clauses where the code shows that a
/// section was meant: the subscript is the array's length, or the bound of a loop in Function that
/// steps through the same array.
void warnOfLoneSubscripts(const Marker &Found, const clang::FunctionDecl &Function);

} // namespace gangway
