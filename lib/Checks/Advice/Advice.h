// -Minfo=advice: reads a finished plan, and says what in the source may make its kernels slow.
// Rewrite/Advice/RepeatedTransfers.h and Report/Kernels.cpp give the advice that needs the host's
// code or ptxas's figures.
#pragma once

#include "Plan/Plan.h"

namespace gangway {

/// Where the text at a Location is written: in a macro's definition, if that is the user's own.
struct Spelling {
  std::string File;
  unsigned Line = 0, Column = 0;
  llvm::StringRef Rest; ///< From there to the end of the file; empty if it is not known.

  /// Replaces Length characters, Offset further on.
  FixIt replace(size_t Offset, size_t Length, std::string Text) const;
};

using Speller = llvm::function_ref<Spelling(const Location &)>;

/// Adds each remark to the summary of its construct or routine. Transform has not yet run.
void advise(ir::Module &M, const ModulePlan &Plan, const TranslationOptions &Options, Speller Spell,
            std::vector<ConstructSummary> &Summaries);

Remark adviceAt(const Location &Where, std::string Text, std::vector<FixIt> Fixes = {});
/// These do nothing if the owner's summary already has such a remark.
void addAdvice(const Location &Owner, llvm::StringRef Function, const Remark &Advice,
               std::vector<ConstructSummary> &Summaries);
void addAdvice(const ir::Construct &Owner, const Remark &Advice,
               std::vector<ConstructSummary> &Summaries);

} // namespace gangway
