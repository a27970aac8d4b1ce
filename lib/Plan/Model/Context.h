// What every part of Plan knows about the code that it is working on.
#pragma once

#include "Analysis/Memory/Sections.h"
#include "IR/Diagnostics.h"
#include "Plan/Model/Options.h"

namespace gangway {

/// The code that holds the loops: a compute region or a routine.
struct LoopContext {
  ir::Module &M;
  UseAnalysis &Use;
  const TranslationOptions &Options;
  Diagnostics &Diags;
  const ir::Stmt *Scope = nullptr;
  const ir::Construct *Construct = nullptr; ///< Null in a routine.
  const AliasOracle *Aliases = nullptr;
  VariableSet Written;   ///< The variables that Scope may assign to.
  VariableSet LiveOut;   ///< The variables whose last value is seen outside Scope.
  VariableSet GangOwned; ///< The captured variables of which each gang has its own copy.
  /// The captured scalars and records that must stay in memory, as they may have other names.
  VariableSet Aliased;
  /// In a cautious plan, the pointers that have inferred sections in the region's usual one.
  VariableSet UsuallyBounded;
  SectionAnalysis *Sections = nullptr; ///< Null in a routine.
  GlobalAliases SharedGlobals;         ///< See Data/GlobalAliases.h.

  /// The same context, but for its diagnostics.
  LoopContext reportingTo(Diagnostics &Other) const {
    return {M,       Use,     Options,   Other,   Scope,          Construct, Aliases,
            Written, LiveOut, GangOwned, Aliased, UsuallyBounded, Sections,  SharedGlobals};
  }
  bool is(ir::ConstructKind Kind) const { return Construct && Construct->Kind == Kind; }
};

} // namespace gangway
