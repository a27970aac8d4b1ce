// Lets a loop be shared out although it calls routines of other files, on condition that those do
// nothing but work out a value from their arguments:
//
//   for (int j = 0; j < m; j++) y[i * m + j] = f(x[i * m + j]);
//
// Only the file that defines `f` knows. It tells the linker, and the launcher asks.
#pragma once

#include "Loops/Draft.h"

namespace gangway {

/// Gives such loops a directive that says they are independent.
void assumePureCalls(Draft &Code);

} // namespace gangway
