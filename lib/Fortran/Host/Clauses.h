// The clauses of a directive that the host carries out.
#pragma once

#include "Fortran/Host/Sites.h"

namespace gangway::fortran {

/// A designator that a data clause names.
struct NamedData {
  const Expr *Designator;
  ClauseKind Kind;
};

/// Those of an executable directive.
std::vector<NamedData> dataOf(const Program &Read, const Stmt &Marker, const Scope &Names);

/// Adds an item to Result unless there is nothing to do, or after an error. Returns whether it has.
bool addDataItem(ModuleLowering &Unit, HostSite &Site, const Expr &Designator, llvm::StringRef Text,
                 ir::DataAction Action, const Location &Where, ir::Construct &Result);

/// Fills in all that is not device code. Returns the designator of each item of Result.Data.
std::vector<const Expr *> readClauses(ModuleLowering &Unit, HostSite &Site, const Scope &Names,
                                      ir::Construct &Result);

} // namespace gangway::fortran
