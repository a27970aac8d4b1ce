// Flang leaves each directive as a statement of its own. This moves the statements between
// `!$acc data` and `!$acc end data` into the first one's Body, and likewise for every construct.
#pragma once

#include "Fortran/Source/Program.h"

namespace gangway::fortran {

/// The End of each directive's statement becomes that of the construct.
void nestConstructs(Program &Read, const Reporter &Report);

/// For -stdpar: puts a `parallel loop` directive on each `do concurrent` that the host would run.
void offloadConcurrentLoops(Program &Read);

} // namespace gangway::fortran
