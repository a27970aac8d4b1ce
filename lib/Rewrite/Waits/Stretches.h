// Marks in the user's text the stretches and bursts that Plan/Host/WaitElision.h finds:
//
//   { int gangway_elision __attribute__((__cleanup__(gangway_elision_end))) =
//   gangway_elision_begin();
//     for (int step = 0; step < steps; step++) relax(grid); }
//
// The runtime still waits for a region that transfers, prints or shares memory, and at the end.
#pragma once

#include "Directive/Marker.h"
#include "IR/HostCode.h"
#include "Launcher/CallTables.h"
#include "Plan/Model/Remark.h"
#include "Rewrite/Text/Edits.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Returns a description of each stretch. It leaves alone what macros would make hard to edit.
/// Tables is null if the result is one file for any compiler, whose stretches then stay within it.
std::vector<ConstructSummary> markStretches(const ir::HostCode &Code,
                                            const clang::ASTContext &Context,
                                            const DirectiveTable &Directives, Edits &Changes,
                                            CallTables *Tables);

} // namespace gangway
