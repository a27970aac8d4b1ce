// Keeps gfortran from copying arrays for dummy arguments that are `contiguous`. Given
//
//   real, contiguous :: x(:)
//
// it passes a copy of every pointer and assumed-shape array, even one whose elements are adjacent.
// The copy is not present on the device, so a region would work on other data than its caller's.
// Without the attribute it passes the array itself, and the region looks at its strides.
#pragma once

#include "Fortran/Source/SourceText.h"

namespace gangway::fortran {

/// Blanks the attribute. It stays on pointers, in the interfaces of external procedures, and on
/// targets in a file that relies on their addresses, by `c_loc` or by giving a pointer other
/// bounds.
void dropContiguous(SourceText &Source);

} // namespace gangway::fortran
