// RUN: %cc -acc=emulate -O1 %s -o %t && not %t 2>&1 | %expect-findings
// With no variable set, the program only gets its poison.
// RUN: env GANGWAY_ACC_CHECK=0 %t 2>&1 | count 0
#include <openacc.h>

enum { N = 100 };
static double a[N], b[N];

static void created(void) {
  // CHECK: never-written.c:[[@LINE+4]]: error: kernel created_{{[0-9]+}}_gpu reads byte {{[0-9]+}} of 'a[0:N]', which was never written on the device
  // CHECK: never-written.c:[[@LINE+1]]: note: the device copy was made here with no value; use copyin or copy, or add 'update device(a[0:N])'
#pragma acc parallel loop create(a[0:N]) copyout(b)
  for (int i = 0; i < N; i++)
    b[i] = a[i];
}

static void edge_left_out(void) {
#pragma acc data create(a) copyout(b)
  {
#pragma acc parallel loop
    for (int i = 1; i < N; i++)
      a[i] = i;
#pragma acc parallel loop
    for (int i = 1; i < N; i++)
      // CHECK: never-written.c:[[@LINE+2]]: error: {{.*}} reads byte 0 of 'a', which was never
      // CHECK: note: the device copy was made here
      b[i] = a[i] - a[i - 1];
  }
}

static void reduced(void) {
  int sum = 0;
  // CHECK: never-written.c:{{[0-9]+}}: error: {{.*}} reads 'sum', which was never written
  // CHECK: never-written.c:[[@LINE+1]]: note: the device copy was made here
#pragma acc parallel loop copyout(sum) reduction(+:sum)
  for (int i = 0; i < N; i++)
    sum += i;
}

static void counted(void) {
  int bins[4] = {0};
#pragma acc serial copyout(bins)
  // CHECK: never-written.c:[[@LINE+3]]: error: {{.*}} reads byte 8 of 'bins', which was never
  // CHECK: note: the device copy was made here
#pragma acc atomic
  bins[2] += 1;
}

static void allocated(void) {
  double *raw = acc_malloc(sizeof b);
#pragma acc parallel loop deviceptr(raw) copyout(b)
  for (int i = 0; i < N; i++)
    // CHECK: never-written.c:[[@LINE+2]]: error: {{.*}} of 'raw', which was never written
    // CHECK: acc_malloc: note: this memory starts with no value
    b[i] = raw[i] + 1;
  acc_free(raw);
}

int main(void) {
  created();
  edge_left_out();
  reduced();
  counted();
  allocated();
}
// CHECK: gangway: GANGWAY_ACC_CHECK found 5 errors
