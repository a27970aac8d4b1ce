// Looks for mistakes in the user's program once it has been planned, such as an array that all the
// iterations of a parallel loop overwrite. Advice about speed is in the folder Advice.
#pragma once

#include "IR/Diagnostics.h"
#include "Plan/Model/ModulePlan.h"

namespace gangway {

/// Reports errors and warnings through Diags. It changes neither Plan nor the code in M.
void checkProgram(ir::Module &M, const ModulePlan &Plan, const TranslationOptions &Options,
                  Diagnostics &Diags);

} // namespace gangway
