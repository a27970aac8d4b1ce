// Rewrites a loop so that a gang runs only its own iterations. A counted loop, and those collapsed
// with it, run one block of them:
//
//   { gangway_portion gangway_share = {{0}}; int i = 0; ... gangway_deal(&gangway_share, 1, 0);
//     i += ...; int gangway_end = ...; for (; i != gangway_end; i++) ... }
//
// Any other loop keeps its header, and skips the iterations of other gangs.
#pragma once

#include "Directive/Marker.h"
#include "Rewrite/Text/Edits.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

struct LoopText {
  /// A `for` statement of either kind, then those that are collapsed with it.
  std::vector<const clang::Stmt *> Nest;
  bool IsCounted = false;
  unsigned Dimension = 1;
  std::string Chunk; ///< Of gang(static:), if not empty.
  /// The gangs only share it if the variable `gangway_is_shared` says so. It is then not counted.
  bool IsConditional = false;
};

/// How many of Nest, from the first, can be counted before the first starts.
size_t countableDepth(llvm::ArrayRef<const clang::Stmt *> Nest, const DirectiveTable &Directives,
                      const clang::ASTContext &Context);

/// Before and After go around the loop, within the scope of `gangway_share`; Outside goes around
/// that scope. Comes after all other edits of the loops' headers.
struct LoopFrame {
  std::string OutsideBefore, Before, After, OutsideAfter;
};
void shareLoop(const LoopText &Loop, const LoopFrame &Frame, const clang::ASTContext &Context,
               Edits &Changes);

enum class Pragmas { OpenMP, All };
/// Removes the pragmas, other than directives, that stand just before Loop and need it to stay as
/// it is. From is an earlier place. Returns whether there were any.
bool dropLoopPragmas(const clang::Stmt &Loop, clang::SourceLocation From, Pragmas Which,
                     const clang::ASTContext &Context, Edits &Changes);

} // namespace gangway
