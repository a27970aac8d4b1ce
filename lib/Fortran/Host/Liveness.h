// Whether the host may read the value that a region leaves in a scalar. In
//
//   !$acc kernels
//   do i = 1, n; t = a(i); b(i) = t * t; end do
//   !$acc end kernels
//
// the loop is only parallel if nothing reads the last value of `t`.
#pragma once

#include "Fortran/Host/Surroundings.h"

namespace gangway::fortran {

struct LaterUse {
  bool IsPossible = false;
  const Stmt *Reader = nullptr; ///< A statement of the host that may read it, if one is known.
};

LaterUse findLaterUse(const Program &Read, const Surroundings &Region, const Symbol &Var);

/// Whether a clause of that kind on the directive names all of Var, or a section of it.
bool isInClause(const Program &Read, const Stmt &Marker, ClauseKind Kind, const Symbol &Var);

} // namespace gangway::fortran
