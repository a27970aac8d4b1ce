// Compiles or translates one Fortran file. Its object is two in one: gfortran's for the host's
// text, and Clang's for the launchers and the device code.
#pragma once

#include "Driver/Fortran/Gfortran.h"

namespace gangway {

/// Output is what the goal of Flags asks for. Returns false after printing errors.
bool compileFortran(Build &Session, const FortranFlags &Flags, Gfortran &Host,
                    const FortranSource &Source, const std::string &Output);

/// Serves gangway-translate. Returns false after printing errors.
bool translateFortran(Build &Session, const FortranFlags &Flags, Gfortran &Host,
                      const FortranSource &Source);

} // namespace gangway
