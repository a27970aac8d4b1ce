// RUN: %translate -o %t.dir --dump=ir %s | FileCheck %s --implicit-check-not=function
// RUN: %check-run %s
#include "check.h"

template <class Body> void forall(int n, Body body) {
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    body(i);
}

// CHECK:      for (int i = 0; i < n; ++i) {
// CHECK-NEXT:   if (i != 3) {
// CHECK-NEXT:     body.y[i] += body.x[i];
// CHECK-NEXT:   }
// CHECK-NEXT: }
void add(int n, const double *x, double *y) {
#pragma acc data copyin(x[0 : n]) copy(y[0 : n])
  forall(n, [=](int i) {
    if (i == 3)
      return;
    y[i] += x[i];
  });
}

int main() {
  double x[5] = {1, 2, 3, 4, 5}, y[5] = {10, 10, 10, 10, 10};
  add(5, x, y);
  CHECK_EQ(y[3], 10);
  CHECK_EQ(y[4], 15);
}
