// Finds the local variables that a procedure puts on the device and leaves there:
//
//   real :: weights(9)
//   !$acc enter data copyin(weights)
//
// nvfortran gives such an array static storage, and programs rely on that. On gfortran's stack,
// another variable would later take its place and seem to be present, so the host's text saves it.
#pragma once

#include "Fortran/Source/Program.h"

namespace gangway::fortran {

std::vector<std::string> findLastingLocals(const Program &Read, const Scope &Unit);

} // namespace gangway::fortran
