// Replaces each directive with the code that carries it out.
#pragma once

#include "Rewrite/Directives/Dispatch.h"

namespace gangway {

struct RewriteContext {
  const clang::ASTContext &Context;
  const DirectiveTable &Directives;
  const HostPlan &Plan;
  const TranslationOptions &Options;
  MulticoreWriter &Teams;
  Dispatcher &Launchers;
  Edits &Changes;
  /// Spread the code over lines under a comment, instead of keeping it on the directive's line.
  bool ForPeople = false;
};

/// Instances is empty for a directive outside functions, or in a template that is never used.
void rewriteDirective(const Directive &Written, llvm::ArrayRef<Occurrence *> Instances,
                      const RewriteContext &With);

} // namespace gangway
