// These subscripts wrap around in several places at once, which makes isl's numbers grow without
// end. The compiler gives up the exact bounds, and the result is the serial one.
// RUN: %check-run %s
#include <assert.h>
#include <stddef.h>

static double gather(const double *y, int n, int m, int ld, int top, int by, size_t limit) {
  double total = 0;
#pragma acc kernels copy(total)
  for (unsigned i = n; i > 0; --i)
    if (by > 0 && i - 1 < top / by)
      for (unsigned j = 0; j < m && j < limit; ++j)
        if (j + limit < n) {
          const double *row = y + (i - 1) * ld;
          total += row[(i - 1 + n) * ld + ((long)j + 1)] * row[(i - 1 + n) * ld + (2 * j + 1)];
        }
  return total;
}

int main(void) {
  static double y[200];
  for (int i = 0; i < 200; i++)
    y[i] = 2;
  // Three rows have two columns each.
  assert(gather(y, 6, 2, 10, 6, 2, 3) == 3 * 2 * 4);
}
