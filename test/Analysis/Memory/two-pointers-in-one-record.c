// Two pointers in one record or array may be equal or overlap, so these loops run in order.
// RUN: %check-run %s
#include "check.h"

enum { N = 300 };

int main(void) {
  static int data[N + 1];
  const struct {
    int *from, *to;
  } pair = {data, data + 1};
#pragma acc kernels copy(data)
  for (int i = 0; i < N; i++)
    pair.to[i] = pair.from[i] + 1;
  CHECK_EQ(data[N], N);

  int *rows[4] = {data, data, data, data};
#pragma acc kernels copy(data)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < N; j++)
      rows[i][j] = 2 * rows[i][j] + i;
  CHECK_EQ(data[1], 27);
}
