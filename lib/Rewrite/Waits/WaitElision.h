// Lets synchronous regions follow one another with no wait, where the host cannot tell:
//
//   { int gangway_quiet __attribute__((__cleanup__(gangway_quiet_end))) = gangway_quiet_begin();
//     for (int step = 0; step < steps; step++) relax(grid); }
//
// The runtime still waits for a region that transfers, prints or shares memory, and at the end. A
// branch that could tell, such as `if (step % 100 == 0) printf(...)`, pauses the stretch.
#pragma once

#include "Directive/Marker.h"
#include "Plan/Model/Options.h"
#include "Plan/Model/Remark.h"
#include "Rewrite/Text/Edits.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Marks each longest stretch of quiet statements that reaches a synchronous region more than once,
/// and describes them. It leaves alone what macros would make hard to edit.
std::vector<ConstructSummary> elideWaits(clang::ASTContext &Context,
                                         const DirectiveTable &Directives, Edits &Changes,
                                         bool InHeaders);

} // namespace gangway
