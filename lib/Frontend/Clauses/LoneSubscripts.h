// `copy(p[n])` names one element, but programs written for old PGI compilers mean `p[0:n]`.
#pragma once

#include "Directive/Marker.h"

namespace gangway {

/// Warns, at each such item of Found's data clauses where Function, or one that it
/// passes the array to, shows that more was meant. The subscript is then the length with which the
/// array is declared or allocated, or the bound of a loop that steps through it; or else the
/// construct's own loops step through it.
void warnOfLoneSubscripts(const Marker &Found, const clang::FunctionDecl &Function,
                          const DirectiveTable &Directives);

} // namespace gangway
