// -acc=strict tells the user where a program depends on more than the standard. In
//
//   #pragma acc parallel loop
//   for (int i = 0; i < n; i++) a[i] = 0;
//
// with a pointer `a` that is in no clause, it warns that the section a[0:n] is inferred.
#pragma once

#include "IR/Diagnostics.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Warns of inferred data, privates and inner reductions, and of globals with no declare directive.
void warnOfInferences(const ir::Module &M, const ModulePlan &Plan, Diagnostics &Diags);

} // namespace gangway
