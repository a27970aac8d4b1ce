// Each compute construct, alone and combined, and what it does to a scalar in no clause.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { N = 300 };
  int a[N], scalar = 1;
#pragma acc parallel loop
  for (int i = 0; i < N; ++i)
    a[i] = i;
#pragma acc serial loop
  for (int i = 1; i < N; ++i)
    a[i] += a[i - 1];
#pragma acc kernels loop
  for (int i = 0; i < N; ++i)
    a[i] *= 2;
  for (int i = 0; i < N; ++i)
    CHECK_EQ(a[i], i * (i + 1));

#pragma acc parallel
  scalar = 2;
#pragma acc serial
  scalar = 3;
  CHECK_EQ(scalar, 1);
#pragma acc kernels
  scalar += a[2];
  CHECK_EQ(scalar, 7);
}
