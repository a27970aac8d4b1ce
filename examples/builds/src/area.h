#ifndef AREA_H
#define AREA_H

static inline double curve(double x) { return 4 / (1 + x * x); }

// The area under the curve from 0 to 1, by the midpoint rule.
double area(int strips);

#endif
