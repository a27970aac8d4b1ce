// Firstprivate values may be larger than a kernel's parameters can be.
// RUN: %check-run %s
#include "check.h"

struct table {
  double values[6000];
};

int main(void) {
  static struct table table;
  double out[100];
  for (int i = 0; i < 6000; i++)
    table.values[i] = i;
#pragma acc parallel loop firstprivate(table)
  for (int i = 0; i < 100; i++)
    out[i] = table.values[60 * i];
  CHECK_EQ(out[99], 5940);
#pragma acc parallel loop gang num_gangs(4) firstprivate(table)
  for (int i = 0; i < 100; i++)
    out[i] = ++table.values[60 * i];
  CHECK(out[99] == 5941 && table.values[5940] == 5940);
}
