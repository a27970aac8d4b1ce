// Adapts the user's text around and inside a construct, so that gfortran accepts it beside the
// statements that stand for the directive.
#pragma once

#include "Fortran/Host/Sites.h"
#include "Fortran/Text/Brackets.h"

namespace gangway::fortran {

/// Nothing may come between a loop and its `!$omp do` or `!GCC$ ivdep`, or its `!$omp end do`. So
/// the bracket of a region takes those lines in.
void takeInLoopDirectives(const SourceText &Source, Bracket &Own);

/// Most versions of gfortran know no `reduce`, `shared` or `local` on `do concurrent`, and no type
/// in its header. The host runs a region's loops in order, so it can do without them.
void simplifyConcurrentLoops(const Program &Read, const HostSite &Region, BracketWriter &Text);

/// Within `host_data` a pointer may stand for Name, so `present(Name)` and `allocated(Name)` must
/// ask whether that is associated. Returns whether the construct has such an inquiry.
bool redirectInquiries(const Program &Read, const Stmt &Construct, llvm::StringRef Name,
                       BracketWriter &Text);

} // namespace gangway::fortran
