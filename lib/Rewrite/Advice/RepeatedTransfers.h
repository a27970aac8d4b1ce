// Advice on arrays that cross the bus in each trip of a host loop, though the host leaves them
// alone there:
//
//   for (int step = 0; step < steps; step++) {     // Put `data copy(a[0:n])` around this loop.
//     #pragma acc parallel loop copy(a[0:n])
#pragma once

#include "Checks/Advice/Advice.h"
#include "Frontend/Occurrences.h"

namespace gangway {

/// An invalid Loc has an empty Spelling.
Spelling spellingOf(clang::SourceLocation Loc, const clang::ASTContext &Context);

void adviseOnRepeatedTransfers(clang::ASTContext &Context,
                               const std::deque<Occurrence> &Occurrences, const ModulePlan &Plan,
                               std::vector<ConstructSummary> &Summaries);

} // namespace gangway
