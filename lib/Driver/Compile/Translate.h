// The pipeline from one source file to its host text, its CUDA text and the plan in words.
#pragma once

#include "Pipeline/DumpStage.h"
#include "Pipeline/Symbols.h"
#include "Plan/Model/Options.h"
#include "Plan/Model/Remark.h"
#include "Rewrite/Templates/Instances.h"
#include <memory>
#include <optional>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gangway {

struct TranslationRequest {
  TranslationOptions Options;
  DumpStage Dump = DumpStage::None; ///< Printed to standard output.
  /// Set by gangway-translate: the host text is one file for people and for GCC, kept in this
  /// folder.
  std::optional<std::string> OutputFolder;
  bool Advises = false; ///< Whether anyone will read the advice, which takes time to find.
};

struct Translation {
  std::string Id; ///< The host text refers to `gangway_image_ID` if there is DeviceText.

  struct HostFile {
    std::string Path;
    std::string Text;
  };
  /// The main file first, then any headers whose directives were rewritten. Compile the original
  /// command with these in place of the files, and with warnings off: they have been given.
  std::vector<HostFile> HostFiles;
  bool IsPreprocessed = false; ///< The main file is preprocessed text, for Clang only.
  std::string WhyPreprocessed; ///< "a.c:12: a directive comes from a macro"
  bool HasDirectives = false;  ///< If not, the host text only registers the file's targets.
  bool UsesOpenMP = false;     ///< The host text needs it to start its teams' threads.

  std::string DeviceText; ///< Empty if there is no kernel and no exported routine.
  DeviceSymbols Symbols;

  std::vector<ConstructSummary> Summaries; ///< In source order.

  /// For createInstanceResolver, which must see the host text's AST before code generation, to tell
  /// each instantiation of a template which launcher is its own. Null where there is nothing to
  /// tell.
  std::shared_ptr<InstanceTable> Instances;
};

/// Front ends, the stages and the tools after them all recurse once for each term of a long sum.
void raiseStackLimit();

/// Returns nothing after printing errors. Writes the dependency file if Invocation asks for one.
std::optional<Translation> translate(const clang::CompilerInvocation &Invocation,
                                     const TranslationRequest &Request);

} // namespace gangway
