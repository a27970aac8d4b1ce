// Frees a loop whose iterations may each set a variable to one and the same value:
//
//   for (i = 0; i < n; i++)              int is_set = 0;
//     if (a[i] < 0) error = 3;           for (i = 0; i < n; i++)
//                                          if (a[i] < 0) is_set |= 1;
//                                        if (is_set) error = 3;
#pragma once

#include "Loops/Draft.h"

namespace gangway {

void reduceFlags(Draft &Code);

} // namespace gangway
