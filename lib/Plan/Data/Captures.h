// What a region's clauses, and the oracle, say of its captured variables before any loop is
// planned.
//
//   #pragma acc kernels
//   { *p = 5; for (i = 0; i < n; i++) a[i] = x; }
//
// A kernel should get `x` by value, but would then miss a store through `p` if that is `&x`. The
// region is therefore planned twice. The usual plan takes `x` to be lone, that is to have no other
// name, and its launcher tests that. The cautious plan keeps `x` in memory.
#pragma once

#include "Plan/Model/Context.h"
#include "Plan/Model/DataPlan.h"

namespace gangway {

/// Whether a data clause, the construct's own or a visible one, names the variable itself.
bool isInDataClause(const ir::Construct &Construct, const ir::Capture &Variable);
/// The item in Items that privatizes the variable or a section of it.
const ir::PrivateItem *findItem(llvm::ArrayRef<ir::PrivateItem> Items, const ir::Variable &Var);

/// What holds of Construct's captures without any test.
AliasFacts aliasFactsOf(const ir::Construct &Construct);

/// The scalars and records that may have other names by the oracle Cautious, and of which a
/// launcher can show that they have none.
std::vector<LoneVariable> findLoneVariables(const ir::Construct &Construct,
                                            const AliasOracle &Cautious, const Uses &All);

/// Fills the sets of variables in Context, which must have its oracle. Returns the captures whose
/// host value is the one that kernels see.
VariableSet describeCaptures(LoopContext &Context);

} // namespace gangway
