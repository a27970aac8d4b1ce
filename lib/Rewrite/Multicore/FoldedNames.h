// Finds the names that normalization has folded away, but that a team's text still has:
//
//   double *p = &t;                     The plan sees only `t` in the loop, and gives each gang a
//   for (...) { *p = a[i]; b[i] = t; }  copy. In the text, `p` would still lead to the original.
#pragma once

#include "Frontend/Occurrences.h"

namespace gangway {

/// A pointer, reference, lambda or record that Loop names, and that the rest of Region may have
/// given the address of Var. Null if there is none.
const clang::ValueDecl *findOtherName(const clang::ValueDecl &Var, const clang::Stmt &Region,
                                      const clang::Stmt &Loop, const DirectiveTable &Directives);

} // namespace gangway
