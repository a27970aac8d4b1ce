// Spells a module file's expressions in Fortran. They are the values of constants, and the bounds
// and lengths in declarations, such as the `size(a,1)+1` of a function's result.
#pragma once

#include "Fortran/Modules/EntityTable.h"

namespace gangway::fortran {

std::string spellExpression(DeclarationContext &Context, const SExpression &Expression);

/// Gives `real(8)` or `character(len=n,kind=1)`, and fails for a type that is not intrinsic.
std::string spellIntrinsicType(DeclarationContext &Context, const ModuleType &Type);

} // namespace gangway::fortran
