// Deals out a nest that is unrolled and jammed. With a factor of 4 along `j`,
//
//   for (j ...) for (i ...) b[j][i] = a[j - 1][i] + a[j + 1][i];
//
// gives each thread four rows of one column, side by side. Iterations at the nest's edge run one by
// one, and so do all in a launch that has a thread for each.
#pragma once

#include "Transform/Iterations/Iterations.h"

namespace gangway {

ir::Stmt *dealJammedNest(Iterations &Nest);

} // namespace gangway
