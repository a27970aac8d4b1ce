// The closure must keep its layout for the device, and the host's threads need their own copies.
// RUN: %cxx -acc=emulate,multicore %s -o %t && %t && env ACC_DEVICE_TYPE=multicore %t
#include "check.h"

template <class Body> void forall(int n, int *out, Body body) {
#pragma acc parallel loop copyout(out[0 : n])
  for (int i = 0; i < n; i++)
    body(i);
}

int main() {
  int rows[64], *out = rows, product = -2;
  const long width = rows == out ? 50 : 0;
  forall(64, out, [=](int i) mutable {
#pragma acc loop seq private(product)
    for (int j = 0; j < width; j++) {
      product = i * j;
      out[i] = (j == 0 ? 0 : out[i]) + product;
    }
  });
  for (int i = 0; i < 64; i++)
    CHECK_EQ(rows[i], i * 1225);
}
