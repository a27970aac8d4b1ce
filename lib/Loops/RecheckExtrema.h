// Lets a loop with the usual MAX macro run in parallel, although that forgets all that came before
// a NaN. The loop looks for NaNs as it goes, and is run again in order if there was one:
//
//   for (i = 0; i < n; i++)               bool saw_nan = false;
//     m = m > a[i] ? m : a[i];            for (i = 0; i < n; i++) {
//                                           saw_nan = saw_nan | a[i] != a[i];
//                                           m = fmax(m, a[i]);
//                                         }
//                                         if (saw_nan)
//                                           for (i = 0; i < n; i++)   // seq
//                                             m = m > a[i] ? m : a[i];
//
// The second run may start from any `m`, since the NaN wipes that out. It must do the same to
// memory as the first, so a loop that overwrites what it has read is left as it is.
#pragma once

#include "IR/Module.h"

namespace gangway {

void recheckExtrema(ir::Module &M, ir::Region &Region);

} // namespace gangway
