// One variable reduced across several levels, and into a present variable under async.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  long total = 7, rows[9];
#pragma acc enter data copyin(total) create(rows)
#pragma acc parallel loop gang reduction(+:total) num_workers(4) vector_length(32) async(1)
  for (int g = 0; g < 9; ++g) {
    long row = g;
#pragma acc loop worker reduction(+:row, total)
    for (int w = 0; w < 7; ++w)
#pragma acc loop vector reduction(+:row, total)
      for (int v = 0; v < 50; ++v) {
        row += v;
        total += 1;
      }
    rows[g] = row;
  }
#pragma acc wait(1)
  CHECK_EQ(total, 7);
#pragma acc exit data copyout(total, rows)
  CHECK_EQ(total, 7 + 9 * 7 * 50);
  for (int g = 0; g < 9; ++g)
    CHECK_EQ(rows[g], g + 7 * 1225);
}
