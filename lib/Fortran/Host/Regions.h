// Lowers a compute construct, and tells the IR what the host code around it says of its variables.
#pragma once

#include "Fortran/Host/Sites.h"

namespace gangway::fortran {

/// Site has one instance, with its clauses read. Designators are those of its data items.
void buildRegion(ModuleLowering &Unit, const Surroundings &Around,
                 llvm::ArrayRef<const Expr *> Designators, HostSite &Site);

} // namespace gangway::fortran
