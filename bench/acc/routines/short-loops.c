/* The routine that short-loops.c calls. */
#include <math.h>

#pragma acc routine seq
double potential(double distance) { return 1 / sqrt(distance * distance + 0.25); }
