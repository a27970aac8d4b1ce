// From a parsed translation unit to the IR: a Site for each directive that the host carries out.
#pragma once

#include "Frontend/Occurrences.h"

namespace clang {
class Sema;
} // namespace clang

namespace gangway {

struct FrontendResult {
  std::deque<Occurrence> Occurrences;
  std::deque<HostInputs> Inputs; ///< One for each Site. The occurrences point to them.
  GlobalNames Globals;
  /// Whether later stages may look at the Module. It may be so after errors: the constructs at
  /// fault are left out, and the functions at fault have no body.
  bool IsSound = true;
};

/// Checks every directive where it stands, and lowers those that pass, with their device code.
/// For the host alone, that may call any function: one that cannot be lowered has no body.
FrontendResult buildModule(clang::Sema &Sema, DirectiveTable &Directives, ir::Module &M,
                           bool IsForHostAlone);

} // namespace gangway
