// Marks in the user's text the stretches and bursts that Plan/Host/WaitElision.h finds.
#pragma once

#include "Fortran/Text/Entries.h"
#include "Launcher/CallTables.h"

namespace gangway::fortran {

/// Returns a description of each.
std::vector<ConstructSummary> markStretches(const Program &Read, const ir::HostCode &Code,
                                            Entries &Calls, CallTables &Tables,
                                            BracketWriter &Text);

} // namespace gangway::fortran
