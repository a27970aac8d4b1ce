// Iterations that are jammed together test a reduction's variable one after another.
// RUN: %check-run %s
#include "check.h"

enum { ROWS = 3, LENGTH = 4001 };
static int values[ROWS * LENGTH];

int main(void) {
  int peaks[ROWS], least = 0;
  for (int at = 0; at < ROWS * LENGTH; at++)
    values[at] = LENGTH - at % LENGTH;
#pragma acc parallel loop
  for (int row = 0; row < ROWS; row++) {
    int most = 0;
#pragma acc loop reduction(max : most)
    for (int i = 0; i < LENGTH; i++)
      if (values[row * LENGTH + i] > most)
        most = values[row * LENGTH + i];
    peaks[row] = most;
  }
#pragma acc parallel loop reduction(min : least)
  for (int i = 0; i < LENGTH; i++)
    if (-values[i] < least)
      least = -values[i];
  CHECK(peaks[0] == LENGTH && peaks[2] == LENGTH && least == -LENGTH);
}
