// A lambda that captures a counter by reference does not thereby change it.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine vector
template <class Row> static void apply(Row row) { row(); }

int main() {
  int *a = new int[200 * 8]();
#pragma acc parallel loop gang copy(a[0:200 * 8])
  for (int j = 0; j < 200; j++) {
    auto row = [&] {
      auto start = [&] { return j * 8; };
#pragma acc loop vector
      for (int i = 0; i < 8; i++)
        a[start() + i] += j + i;
    };
    row();
    apply(row);
  }
  for (int i = 0; i < 200 * 8; i++)
    CHECK_EQ(a[i], 2 * (i / 8 + i % 8));
  delete[] a;
}
