// The second bound of `i < a && i < b` is worked out only if the first lets the loop start.
// RUN: %check-run %s
#include "check.h"

static int count(int n) {
  int trips = 0;
#pragma acc parallel loop reduction(+ : trips)
  for (int i = 0; i < n && i < 100 / n; i++)
    trips++;
  return trips;
}

int main(void) { CHECK(count(0) == 0 && count(5) == 5 && count(20) == 5 && count(200) == 0); }
