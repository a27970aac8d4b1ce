// A declared global starts as zeros, and a second `enter data` at one address copies nothing.
// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | %expect-findings
#include <stdlib.h>

static double rate, total;
#pragma acc declare create(rate, total)

static void add(int value) {
  double *a = malloc(80 * sizeof *a);
  for (int i = 0; i < 80; i++)
    a[i] = value;
#pragma acc enter data copyin(a[0:80])
#pragma acc serial present(a[0:80], total)
  total += a[40];
  free(a);
}

int main(void) {
  rate = 2;
#pragma acc serial present(rate, total)
  // CHECK: sent.c:[[@LINE+2]]: error: {{.*}} reads 'rate', whose device copy is older than the host's
  // CHECK: note: {{.*}} add 'update device(rate)'
  total += rate;
  add(1);
  // CHECK: sent.c:14: error: {{.*}} whose device copy is older than the host's
  // CHECK: sent.c:12: note: this copy is of an earlier object at the same address
  add(2);
}
