// Whether a variable's value flows into or out of a statement. An answer of true may be cautious;
// false is certain. A loop's private clause hides the variable in that loop.
#pragma once

#include "Analysis/Memory/Uses.h"

namespace gangway {

/// Whether Code may read the value that Var had before it. For a loop's Body, that is whether one
/// iteration may see what another left in Var.
bool isLiveIn(UseAnalysis &Use, const ir::Variable &Var, const ir::Stmt &Code);

/// Whether anything in Scope may read the value that Var has when Inner, a statement in Scope,
/// ends. Later trips of the loops in Scope that enclose Inner count.
bool isLiveAfter(UseAnalysis &Use, const ir::Variable &Var, const ir::Stmt &Inner,
                 const ir::Stmt &Scope);

} // namespace gangway
