// Other pragmas that share a loop with a directive.
//
//   #pragma unroll 4
//   #pragma acc loop seq
//
// Such a pragma must be followed by the loop itself, which a marker is not. So it is held back
// until after the marker. An OpenMP directive is only for the host, and is hidden from this parse.
#pragma once

#include "Directive/Directive.h"
#include "clang/Lex/Pragma.h"

namespace gangway {

class LoopPragmas {
public:
  explicit LoopPragmas(clang::Preprocessor &Source);

  /// Call it before Clang handles any pragma. FollowsDirective: the last token was a marker's.
  void intercept(clang::PragmaIntroducer Introducer, bool FollowsDirective);

  /// Gives Next the pragmas that were held back for it, and makes them come next.
  void release(Directive &Next);

private:
  clang::Preprocessor &PP;
  std::vector<LoopPragma> Held;
  clang::SourceLocation HeldFor;
};

} // namespace gangway
