// Setting and tracing the pointers in records disturbs no work on other queues, and misses none.
// RUN: %check-run %s
// RUN: env GANGWAY_ACC_CHECK=1 %t.emulate checked
#include "check.h"
#include <openacc.h>

enum { N = 200 };

typedef struct {
  double x, *k;
} Record;

static Record a[N], b[N];
static double k[N], out[N];

static void start(void) {
  for (int i = 0; i < N; i++) {
    k[i] = i;
    a[i] = b[i] = (Record){0, k + i};
  }
#pragma acc enter data copyin(k, a, b) create(out)
}

static void read_through(int queue) {
#pragma acc parallel loop async(queue)
  for (int i = 0; i < N; i++)
    out[i] = *a[i].k;
}

static void finish(void) {
#pragma acc wait
#pragma acc exit data copyout(a, b) delete(k, out)
}

static void otherMembersSurvive(void) {
  start();
  read_through(2);
#pragma acc parallel loop async(1)
  for (int i = 0; i < N; i++)
    a[i].x += 1000;
#pragma acc exit data delete(k) async(2)
#pragma acc wait(1)
  finish();
  CHECK(a[5].x == 1000 && a[5].k == k + 5);
}

static void movedMeanwhile(void) {
  start();
  read_through(acc_async_sync);
#pragma acc parallel loop async(1)
  for (int i = 0; i < N; i++)
    b[i] = a[N - 1 - i];
#pragma acc update self(a)
  finish();
  CHECK(b[0].k == k + N - 1);
}

static void movedAsBytes(void) {
  start();
  read_through(acc_async_sync);
  acc_memcpy_device(acc_deviceptr(a), acc_deviceptr(a + 7), sizeof *a);
  finish();
  CHECK(a[0].k == k + 7);
}

static void storageReused(void) {
  void *pool = calloc(4, sizeof(double));
  double **table = pool, *numbers = pool;
#pragma acc data copy(table[0:4]) copyin(k)
  {
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
      table[i] = k + i;
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
      numbers[i] = i + 3;
  }
  CHECK(numbers[0] == 3 && numbers[3] == 6);
}

// The pointers alone are more than a queue can stage.
static void manyAreSent(void) {
  enum { Many = 50000 };
  Record *all = malloc(Many * sizeof *all);
  double sum = 0;
  start();
  for (int i = 0; i < Many; i++)
    all[i] = (Record){1, k + i % N};
#pragma acc data copyin(all[0:Many])
  for (int round = 0; round < 2; round++) {
#pragma acc update device(all[0:Many]) async(1)
#pragma acc parallel loop async(1) reduction(+:sum)
    for (int i = 0; i < Many; i++)
      sum += all[i].x * *all[i].k;
#pragma acc wait
  }
  finish();
  CHECK_EQ(sum, Many * (N - 1));
}

int main(int argc, char **argv) {
  (void)argv;
  movedMeanwhile();
  storageReused();
  if (argc > 1)
    return 0;
  otherMembersSurvive();
  movedAsBytes();
  manyAreSent();
}
