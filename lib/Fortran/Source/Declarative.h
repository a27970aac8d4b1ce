// The `routine` and `declare` directives, which stand among declarations.
//
// Other files must know what a module's directives say, and they only get its .mod file. So the
// module gains a note, as a constant that gfortran writes into that file:
//
//   character(*), parameter, public :: gangway_note_5c1e... = 'routine __grid_MOD_flux seq 1 -;'
#pragma once

#include "Fortran/Source/Program.h"

namespace gangway::fortran {

/// A module that declares an allocatable variable has a second constant, whose name starts so.
constexpr llvm::StringRef AllocatingNotePrefix = "gangway_allocates_";

std::string noteNameOf(llvm::StringRef Module, llvm::StringRef Prefix = "gangway_note_");

/// Fills in what the Program says of routines and declared variables.
void resolveDeclarativeDirectives(Program &Read, const Reporter &Report);

/// The variables of the common block that Item names; none if it names none.
std::vector<const Symbol *> commonBlockOf(const ClauseItem &Item, const Scope &Where);

/// An expression for all of Var, under the name that it has in Where.
const Expr &nameFor(const Program &Read, const Symbol &Var, const Scope &Where);

/// What an item of an executable directive names: one designator, or those of a common block.
std::vector<const Expr *> designatorsOf(const Program &Read, const Stmt &Marker,
                                        const ClauseItem &Item, const Scope &Where);

/// The declarations that a module of the file gains, if any.
std::vector<std::string> notesFor(const Program &Read, const Scope &Module);

} // namespace gangway::fortran
