// Prints an expression much as its source has it, such as `u(i+1,j)`, for messages.
#pragma once

#include "Fortran/Tree.h"

namespace gangway::fortran {

std::string spell(const Expr &Node);

} // namespace gangway::fortran
