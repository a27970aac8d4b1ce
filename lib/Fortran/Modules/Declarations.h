// Writes the Fortran declaration of a module file's symbol. A procedure becomes an interface body:
//
//   interface
//   pure function gw4_twice(n) result(gw_result)
//   import
//   integer(4), intent(in) :: n
//   integer(4) :: gw_result
//   end function
//   end interface
#pragma once

#include "Fortran/Modules/EntityTable.h"

namespace gangway::fortran {

/// Returns whole lines, of any length.
std::string declareSymbol(DeclarationContext &Context, const ModuleSymbol &Symbol,
                          const std::string &Name);

} // namespace gangway::fortran
