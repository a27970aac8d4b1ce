// Describes the file's host code in the IR; see IR/HostCode.h. The Origin of a step is its
// clang::Stmt.
#pragma once

#include "Frontend/Occurrences.h"
#include "IR/HostCode.h"

namespace gangway {

/// The constructs of Occurrences must have been built.
ir::HostCode lowerHostCode(clang::ASTContext &Context, const DirectiveTable &Directives,
                           const std::deque<Occurrence> &Occurrences);

} // namespace gangway
