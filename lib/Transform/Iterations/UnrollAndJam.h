// Deals out a nest in patches: a thread's batch is a few rows or planes of it, side by side. A
// patch at the nest's edge runs one by one, and so does a launch with a thread for every iteration.
#pragma once

#include "Transform/Iterations/Iterations.h"

namespace gangway {

ir::Stmt *dealPatches(Iterations &Nest);

} // namespace gangway
