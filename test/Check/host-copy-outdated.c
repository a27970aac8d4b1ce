// RUN: %cc -acc=emulate %s %S/Inputs/total.c -o %t && not %t 2>&1 | %expect-findings
// RUN: %cc -acc=emulate -O2 %s %S/Inputs/total.c -o %t && not %t 2>&1 | %expect-findings
#include <stdio.h>
#include <stdlib.h>

enum { N = 100 };
double total(const double *values, int count);
static volatile double sink;

static void not_updated(double *a) {
#pragma acc data copy(a[0:N])
  {
    // CHECK: outdated.c:[[@LINE+6]]: error: the host reads byte 24 of 'a[0:N]', whose newer value on the device was never copied back
    // CHECK: outdated.c:[[@LINE+4]]: note: a kernel wrote it here
    // CHECK: outdated.c:[[@LINE+4]]: note: add 'update self(a[0:N])' before this
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      a[i] = i;
    sink = a[3];
  }
}

static void only_copied_in(double *a) {
  // CHECK: total.c:5: error: the host reads byte {{[0-9]+}} of 'a[0:N]', whose newer value
  // CHECK: outdated.c:[[@LINE+4]]: note: a kernel wrote it here
  // CHECK: outdated.c:[[@LINE+1]]: note: the device copy that was made here has been deleted; use copy(a[0:N]) or copyout(a[0:N])
#pragma acc parallel loop copyin(a[0:N])
  for (int i = 0; i < N; i++)
    a[i] += 1;
  sink = total(a, N);
  // CHECK: outdated.c:[[@LINE+3]]: error: the host reads byte 0 of 'a[0:N]'
  // CHECK-COUNT-2: note:
  FILE *file = tmpfile();
  fwrite(a, sizeof *a, N, file);
  fclose(file);
}

static void overwritten(double *a) {
  // CHECK: outdated.c:[[@LINE+5]]: error: the host reads byte 0 of 'a[0:N]', which holds device data that was never written
  // CHECK: outdated.c:[[@LINE+1]]: note: this copied back bytes that no kernel had written; use copy(a[0:N])
#pragma acc parallel loop copyout(a[0:N])
  for (int i = 1; i < N; i++)
    a[i] = i;
  sink = a[0] + a[1];
}

int main(void) {
  double *a = calloc(N, sizeof *a);
  not_updated(a);
  only_copied_in(a);
  overwritten(a);
  free(a);
}
