// RUN: %cc -acc=emulate -O1 %s -o %t && not %t 2>&1 | %expect-findings
#include <openacc.h>
#include <stdlib.h>

enum { N = 100 };
static volatile int sink;

int main(void) {
  int *a = calloc(N, sizeof *a);
#pragma acc enter data copyin(a[0:N]) async(1)
  sink = a[0];
  // CHECK: transfer.c:[[@LINE+2]]: error: the host writes 'a[0:N]', which an unfinished async upload owns
  // CHECK: transfer.c:[[@LINE-3]]: note: the transfer was started here; add 'wait(1)' before the host touches the data
  a[0] = 1;

#pragma acc update self(a[0:N]) async(1)
#pragma acc wait(2)
  // CHECK: transfer.c:[[@LINE+2]]: error: the host reads 'a[0:N]', which an unfinished async download owns
  // CHECK: transfer.c:[[@LINE-3]]: note: the transfer was started here; add 'wait(1)'
  sink = a[1];

  // Waiting through another queue, or by polling, is as good.
#pragma acc wait(1) async(2)
#pragma acc wait(2)
  sink = a[2];
#pragma acc update self(a[0:N]) async(3)
  while (!acc_async_test(3)) {
  }
  sink = a[3];

#pragma acc exit data copyout(a[0:N]) async(4)
  // CHECK: transfer.c:[[@LINE+2]]: error: the host frees 'a[0:N]', which an unfinished async download owns
  // CHECK: note: {{.*}} 'wait(4)'
  free(a);
}
