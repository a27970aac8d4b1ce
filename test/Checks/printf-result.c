// The device's printf does not count characters, so only the sign of its result may be used.
// RUN: %verify %s
#include <stdio.h>

void report(int n, int *column) {
#pragma acc serial copy(column[0:1])
  {
    if (printf("%d", n) < 0)
      *column = -1;
    *column += puts("done") == EOF || putchar(n) != n;
    (void)(n > 0 && printf("positive"));
    // expected-error@+1 {{does not return the number of characters}}
    *column += printf("%d", n);
  }
}
