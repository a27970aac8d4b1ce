// `a` and `same` are one pointer, whose data is present. The section that is inferred for `same[k]`
// lies before that data and is never read. It must not draw `a` away from the present block.
// RUN: %check-run %s
#include "check.h"

enum { N = 8 };

static void fill(int *restrict a, const int *restrict same, int k, int far, const int *count) {
#pragma acc kernels copyin(count[0:1])
  {
    int i = 1;
    while (i < *count) {
      a[i] = same[k] + a[i + far];
      ++i;
    }
    a[0] = a[1] + a[2];
  }
}

int main(void) {
  int all[2 * N], *a = all + N, none = 0;
  for (int i = 0; i < 2 * N; i++)
    all[i] = i;
#pragma acc data copy(a[0:N])
  fill(a, a, -3, 1, &none);
  CHECK_EQ(a[0], 2 * N + 3);
}
