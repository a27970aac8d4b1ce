// The device's printf returns a negative number if it fails, but does not count characters. So
// `if (printf("x") < 0)` is accepted, and `column += printf("x")` is an error.
#pragma once

#include "IR/Diagnostics.h"
#include "IR/Module.h"

namespace gangway {

void checkResultsOfPrintf(const ir::Module &M, Diagnostics &Diags);

} // namespace gangway
