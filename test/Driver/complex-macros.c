// C11's CMPLX works whichever compiler the C library was written for. NOLINTFILE
// RUN: %cc -Wall -Werror %s -o %t && %t
#include "check.h"
#include <complex.h>

int main(void) { CHECK(CMPLX(1, 2) * CMPLXF(0, 1) == CMPLXL(-2, 1)); }
