// Lanes share the private array of their gang or worker; sections may have a run-time size.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int n = 70, out[5][3][70], row[70];
  int *scratch = malloc(n * sizeof *scratch), *offsets = malloc(n * sizeof *offsets);
  for (int i = 0; i < n; ++i)
    offsets[i] = 1000 * i;
#pragma acc parallel loop gang private(scratch[0:n]) firstprivate(offsets[0:n]) num_workers(2)
  for (int g = 0; g < 5; ++g) {
#pragma acc loop worker vector
    for (int i = 0; i < n; ++i)
      scratch[i] = offsets[i] + 10 * g;
#pragma acc loop worker private(row)
    for (int w = 0; w < 3; ++w) {
#pragma acc loop vector
      for (int i = 0; i < n; ++i)
        row[i] = scratch[n - 1 - i] + w;
#pragma acc loop vector
      for (int i = 0; i < n; ++i)
        out[g][w][i] = row[n - 1 - i];
    }
  }
  for (int g = 0; g < 5; ++g)
    for (int w = 0; w < 3; ++w)
      for (int i = 0; i < n; ++i)
        CHECK_EQ(out[g][w][i], 1000 * i + 10 * g + w);
}
