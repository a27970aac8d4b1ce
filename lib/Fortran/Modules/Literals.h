// Spells a module file's constants of intrinsic type in Fortran, with their exact values. The real
// number '0.18@1', which is hexadecimal, becomes `1.5E+0_8`.
#pragma once

#include "Fortran/Modules/ModuleFile.h"

namespace gangway::fortran {

/// `Constant` is `(CONSTANT type rank value...)`. Gives nothing for an unknown type or kind.
std::optional<std::string> spellLiteral(const SExpression &Constant);

} // namespace gangway::fortran
