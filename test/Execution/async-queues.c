// Work on one queue stays in order, and each kind of wait joins queues.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

enum { N = 500 };
static int a[N], b[N], c[N];

static void add(int *to, const int *from, int amount, int queue) {
#pragma acc parallel loop present(to[0:N], from[0:N]) async(queue)
  for (int i = 0; i < N; i++)
    to[i] = from[i] + amount;
}

int main(void) {
#pragma acc enter data copyin(a, b, c) async(1)
  for (int amount = 1; amount <= 4; amount++)
    add(a, a, amount, 1);
#pragma acc wait(1) async(2)
  add(b, a, 5, 2);
#pragma acc parallel loop wait(queues: 1, 2) async(1000000)
  for (int i = 0; i < N; i++)
    c[i] = a[i] + b[N - 1 - i];
#pragma acc update self(c) wait(devnum: 0: queues: 1000000) async
#pragma acc wait(acc_async_noval)
  CHECK_EQ(c[N - 1], 25);

  add(a, a, 1, 3);
  add(b, b, 1, 4);
#pragma acc kernels wait
  for (int i = 0; i < N; i++)
    c[i] = a[i] + b[i];
#pragma acc update self(c) async(acc_async_sync)
  CHECK_EQ(c[0], 27);

  add(a, a, 1, 5);
#pragma acc wait async(6)
#pragma acc exit data copyout(a) async(6)
#pragma acc wait(6) if(c[0] > 0)
  CHECK_EQ(a[7], 12);
}
