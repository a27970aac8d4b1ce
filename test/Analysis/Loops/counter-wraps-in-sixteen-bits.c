// Each conversion here wraps around, which gives the dependence test ten unknowns at once. The
// compiler must still come to an end.
// RUN: %check-run %s
#include <assert.h>

typedef unsigned short ushort;

static void mark(int width, int (*a)[width], const int *keys, unsigned head, int count, int n) {
#pragma acc kernels copy(a[0 : count + 1]) copyin(keys[0 : count])
  for (ushort i = (ushort)head; i != (ushort)(head + count); ++i)
    if (keys[(ushort)(i - head)] & 1)
      if ((ushort)(i - head) + head < n)
        if ((ushort)(i - head) % 2 == 1)
          a[(ushort)(i - head) + 1][1] = 7;
}

int main(void) {
  int a[9][2] = {0}, keys[8] = {1, 1, 1, 0, 1, 1, 1, 1};
  mark(2, a, keys, 65530, 8, 65536);
  for (int i = 0; i < 9; i++)
    assert(a[i][0] == 0 && a[i][1] == (i == 2 || i == 6 ? 7 : 0));
}
