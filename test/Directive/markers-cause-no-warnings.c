// RUN: %verify %s -Wall -Wextra -Wpedantic -Wunreachable-code -Wcomma -std=c99
// RUN: %verify -x c++ %s -Wall -Wextra -Wpedantic -Wold-style-cast -std=c++11
static int table[8];
#pragma acc declare create(table)

int f(int n, int *a) {
  int unused; // expected-warning {{unused variable 'unused'}}
  if (n > 0)
#pragma acc parallel loop copy(a[0 : n])
    for (int i = 0; i < n; i++)
      a[i] = table[i % 8];
#pragma acc data copy(a[0 : n])
  a[0] = 1;
  a[1] = 2;
#pragma acc wait
  return a[0];
}
