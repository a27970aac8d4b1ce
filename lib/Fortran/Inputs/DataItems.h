// The items of data clauses. `u(1:n, j)` is a section of two dimensions, and `p(b)%t` is all of an
// array whose descriptor lies in an element of `p`, and is attached if that is present.
#pragma once

#include "Fortran/Inputs/HostObjects.h"
#include "IR/Construct.h"

#include "llvm/Support/Error.h"

namespace gangway::fortran {

/// Designator is Flang's reading of Text, whose subscripts the host evaluates as they are written.
/// Fills in where the data lies, and what its sections are. Gives nothing if there is nothing to
/// do.
llvm::Expected<std::optional<ir::DataItem>> buildDataItem(const Expr &Designator,
                                                          llvm::StringRef Text,
                                                          ir::DataAction Action, HostObjects &Host);

} // namespace gangway::fortran
