// Writes the host program: the user's text with each directive replaced in place, between the
// declarations of the launchers at the top and their definitions at the end.
#pragma once

#include "Frontend/Occurrences.h"
#include "IR/HostCode.h"
#include "Plan/Model/Options.h"
#include "Plan/Model/Remark.h"
#include "Rewrite/Templates/Instances.h"
#include "Rewrite/Text/Relocate.h"
#include <variant>

namespace gangway {

struct HostPlan;

struct HostFile {
  std::string Path;
  std::string Text;
};

struct HostProgram {
  std::vector<HostFile> Files; ///< The main file first.
  InstanceTable Instances;
  std::vector<ConstructSummary> Summaries; ///< Of teams, and of dropped waits.
};

struct HostRequest {
  clang::Preprocessor &PP;
  clang::ASTContext &Context;
  const DirectiveTable &Directives;
  std::deque<Occurrence> &Occurrences;
  const GlobalNames &Globals;
  const TranslationOptions &Options;
  const ir::HostCode *Code = nullptr; ///< Null if no waits are to be dropped.
  bool HasImage = false;
  /// Set if the result is to be one file, for people and for any compiler.
  const Relocation *Standalone = nullptr;
};

/// Errors go to Clang's diagnostics.
std::variant<HostProgram, Obstacle> writeHostProgram(const HostRequest &Request,
                                                     const ir::Module &M, const HostPlan &Plan);

} // namespace gangway
