// Where a statement of host code stands: its unit, the statements around it, and the names in
// sight.
#pragma once

#include "Fortran/Source/Program.h"

namespace gangway::fortran {

struct Surroundings {
  struct Level {
    const Block *Code;
    size_t Place;

    const Stmt &statement() const { return *(*Code)[Place]; }
  };

  const Scope *Names = nullptr;
  std::vector<Level> Levels; ///< From the unit's body inwards. The last is the statement itself.

  const Scope &unit() const { return Names->unit(); }
  const Stmt &statement() const { return Levels.back().statement(); }
};

/// Visits the statements of Unit, parents first. It does not enter a compute construct.
void forEachHostStatement(const Program &Read, const Scope &Unit,
                          llvm::function_ref<void(const Surroundings &)> Visit);

/// The main program and the procedures that the file defines, in order.
std::vector<const Scope *> unitsOf(const Program &Read);

/// For reports. A main program may have no name.
std::string nameOf(const Scope &Unit);

} // namespace gangway::fortran
