// Makes counted loops of those that step their counter in their test, as a back substitution with
// an unsigned counter often does:
//
//   for (size_t j = n; j-- > 0;)        for (size_t j = n; j > 0; j -= 1)
//     x[j] -= c[j] * x[j + 1];            x[j - 1] -= c[j - 1] * x[j - 1 + 1];
//
// `while (j--)` and `--j >= 0` are read likewise. The counter ends one step short of where it would
// have, so nothing may read it afterwards.
#pragma once

#include "Loops/Draft.h"

namespace gangway {

void moveStepsOutOfTests(Draft &Code);

} // namespace gangway
