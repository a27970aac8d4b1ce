// Wide loads and stores are used where the arrays are aligned alike, and cover each element once.
// RUN: %check-run %s
// RUN: %translate -I%S/../Inputs %s -o %t.out
// RUN: FileCheck %s --input-file=%t.out/packs-at-any-alignment.cu
// CHECK-LABEL: scale_{{[0-9]+}}_gpu(
// CHECK: gangway::starts_pack(
// CHECK: x_pack = *(pack
// CHECK: ] = y_pack
#include "check.h"

enum { N = 3000 };
static float floats[2][N + 8];
static unsigned char bytes[N + 32];

static void scale(int n, float *y, const float *x) {
#pragma acc parallel loop present(x[0:n], y[0:n]) num_gangs(2)
  for (int i = 0; i < n; i++)
    y[i] += 2 * x[i];
}

static long brighten(int n, unsigned char *pixel, const float *weight) {
  long sum = 0;
#pragma acc parallel loop present(pixel[0:n], weight[0:n]) reduction(+:sum) num_gangs(2)
  for (int i = 0; i < n; i++) {
    pixel[i] = pixel[i] + 1;
    if (pixel[i] > 100)
      sum += (long)weight[i];
  }
  return sum;
}

int main(void) {
  for (int shift = 0; shift < 8; shift++) {
    int n = N - shift, from = shift % 4, to = shift / 2;
    long sum = 0, expected = 0;
    for (int i = 0; i < N + 8; i++)
      floats[0][i] = (float)i, floats[1][i] = 1, bytes[i] = i % 200;
#pragma acc data copy(floats, bytes)
    {
      scale(n, floats[1] + to, floats[0] + from);
      sum = brighten(n, bytes + to, floats[0] + from);
    }
    for (int i = 0; i < N + 8; i++) {
      int inside = i >= to && i < to + n;
      CHECK_EQ(floats[1][i], inside ? 1 + 2 * (i - to + from) : 1);
      CHECK_EQ(bytes[i], i % 200 + inside);
      expected += inside && bytes[i] > 100 ? i - to + from : 0;
    }
    CHECK_EQ(sum, expected);
  }
}
