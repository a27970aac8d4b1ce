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
  const ir::Stmt &Scope;
  const ir::Construct *Construct = nullptr; ///< Null in a routine.
  VariableSet Written;                      ///< In Scope.
  VariableSet LiveOut;                      ///< Variables whose last value is seen outside Scope.
  VariableSet Unaliased;                    ///< As in DependenceQuery.
  VariableSet GangOwned;               ///< Captured variables of which each gang has its own copy.
  SectionAnalysis *Sections = nullptr; ///< Of Construct.
  GlobalAliases SharedGlobals;         ///< See GlobalAliases.h.

  bool is(ir::ConstructKind Kind) const { return Construct && Construct->Kind == Kind; }
};

} // namespace gangway
