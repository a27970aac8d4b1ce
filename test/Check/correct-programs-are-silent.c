// Each function does something that looks like one of the mistakes, and is not.
// RUN: %cc -c %S/Inputs/clear.c -o %t.o
// RUN: %cc -acc=emulate %s %t.o -o %t && %t 2>&1 | count 0
// RUN: %cc -acc=emulate -O2 %s %t.o -o %t && %t 2>&1 | count 0
#include "check.h"
#include <openacc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { N = 300 };
void clear(int *values, int count);

struct mixed {
  char tag;
  double value, unused;
  unsigned low : 3, high : 5;
};

static void padding_and_unused_members(void) {
  struct mixed from[N], to[N];
#pragma acc data create(from) copyout(to)
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
      from[i].tag = 1;
      from[i].value = i;
      from[i].low = 2;
    }
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
      struct mixed own = from[i];
      own.value += own.tag;
      to[i] = own;
    }
  }
  struct mixed last = to[N - 1];
  CHECK_EQ(last.value, N);
}

static void fill_on_device_only(int *values) {
#pragma acc parallel loop create(values[0:N])
  for (int i = 0; i < N; i++)
    values[i] = i + 1;
}

static void rewritten_with_the_same_values(void) {
  int a[N] = {0};
  fill_on_device_only(a);
  memset(a, 0, sizeof a);
  CHECK_EQ(a[5], 0);
  fill_on_device_only(a);
  clear(a, N);
  CHECK_EQ(a[5], 0);
#pragma acc data copy(a)
  {
    a[1] = 0;
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      a[i] *= 2;
    CHECK_EQ(a[1], 0);
  }
}

static void memory_is_reused(void) {
  for (int round = 0; round < 3; round++) {
    int *block = calloc(N, sizeof *block);
    CHECK_EQ(block[50], 0);
    fill_on_device_only(block);
    free(block);
  }
}

static void host_memory_is_gone(void) {
  int *pages = mmap(0, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  fill_on_device_only(pages);
  munmap(pages, 4096);

  int *large = calloc(1 << 20, sizeof *large), first = 1;
  const int *on_device = acc_copyin(large, sizeof(int) << 20);
  free(large);
#pragma acc serial deviceptr(on_device) copy(first)
  first = on_device[0];
  CHECK_EQ(first, 0);
}

static void shared_writes(void) {
  int found[1] = {0}, count[1] = {0}, rows[4][64];
  long double wide = 0;
#pragma acc parallel loop copy(found, count, wide)
  for (int i = 0; i < N; i++) {
    found[0] = 1;
#pragma acc atomic
    count[0]++;
#pragma acc atomic
    wide += 1;
  }
#pragma acc parallel loop gang copyout(rows)
  for (int row = 0; row < 4; row++) {
#pragma acc loop vector
    for (int i = 0; i < 64; i++)
      rows[row][i] = i;
#pragma acc loop vector
    for (int i = 0; i < 64; i++)
      rows[row][63 - i] += i;
  }
  CHECK_EQ(found[0] + count[0] + wide + rows[3][9], 1 + 2 * N + 63);
}

static void *sum_own_array(void *unused) {
  int a[N], sum = 0;
  for (int round = 0; round < 20; round++) {
    for (int i = 0; i < N; i++)
      a[i] = round;
#pragma acc parallel loop copy(a) reduction(+:sum)
    for (int i = 0; i < N; i++)
      sum += ++a[i];
    CHECK_EQ(a[round], round + 1);
  }
  CHECK_EQ(sum, 210 * N);
  return unused;
}

int main(void) {
  padding_and_unused_members();
  rewritten_with_the_same_values();
  memory_is_reused();
  host_memory_is_gone();
  shared_writes();
  pthread_t other;
  pthread_create(&other, 0, sum_own_array, 0);
  sum_own_array(0);
  pthread_join(other, 0);
}
