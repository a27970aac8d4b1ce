// One region reduces variables of several sizes with several operators, over and over.
// RUN: %check-run %s
#include "check.h"
#include <math.h>
#include <stdbool.h>

static int global_count;

int main(void) {
  for (int n = 1; n < 5000; n *= 4) {
    char parity = 0;
    double sum = 0.5;
    short least = 1000;
    long squares = 0;
    bool any = false;
    float most = -1;
    global_count = 2;
#pragma acc parallel loop reduction(^:parity) reduction(+:sum, squares, global_count) reduction(min:least) reduction(||:any) reduction(max:most)
    for (int i = 0; i < n; i++) {
      parity ^= 1;
      if (i == n)
        continue;
      sum += i, squares += (long)i * i, global_count++;
      if (500 - i < least)
        least = (short)(500 - i);
      any = any || i == 200;
      most = fmaxf(most, (float)i);
    }
    CHECK(parity == n % 2 && least == 501 - n && any == (n > 200) && global_count == n + 2);
    CHECK_EQ(sum, 0.5 + 0.5 * n * (n - 1));
    CHECK_EQ(squares, (long)n * (n - 1) * (2 * n - 1) / 6);
    CHECK_EQ(most, n - 1);
  }
}
