// -acc=strict: tells the user where a program depends on more than the standard. The inferences
// about data are reported where they are made, in Data.cpp.
#pragma once

#include "Plan/Plan.h"

namespace gangway {

/// Warns of inferred privates and inner reductions, and of globals with no declare directive.
void warnOfInferences(const ir::Module &M, const ModulePlan &Plan, Diagnostics &Diags);

void warnOfInference(Diagnostics &Diags, const Location &Where, const llvm::Twine &Inference);

} // namespace gangway
