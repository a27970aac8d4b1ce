#include "area.h"

double area(int strips) {
  double sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < strips; i++)
    sum += curve((i + 0.5) / strips);
  return sum / strips;
}
