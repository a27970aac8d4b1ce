// A condition on data keeps each region inside its array, although its subscripts reach further.
// RUN: %check-run %s -pthread
#include "check.h"
#include "pages.h"
#include <pthread.h>
#include <stdatomic.h>

enum { N = 1024, LARGE = 300000 };

static int inside[LARGE];

static void smooth(int *out, const int *a, int n, int reach) {
  for (int i = 0; i < n; i++)
    inside[i] = i >= reach && i < n - reach;
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    if (inside[i])
      out[i] = a[i - reach] + a[i + reach];
}

static void fill(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = i;
}

static void beside_missing_pages(int n) {
  int *out = at_page_start(n * sizeof *out), *a = at_page_end(n * sizeof *a);
  fill(a, n);
  smooth(out, a, n, 3);
  CHECK_EQ(out[n - 4], 2 * (n - 4));
  fill(out, n);
  smooth(a, out, n, n / 4);
  CHECK_EQ(a[n / 2], n);
  CHECK_EQ(a[0], 0);
}

static void between_present_neighbours(int reach) {
  int *pool = calloc(3 * N, sizeof *pool), *before = pool, *a = pool + N, *after = a + N, out[N];
  fill(a, N);
#pragma acc data copy(before[0:N], after[0:N])
  {
#pragma acc serial present(before, after)
    before[N - 1] = after[0] = 77;
    smooth(out, a, N, reach);
    CHECK_EQ(out[N / 2], N);
    CHECK_EQ(after[0], 0);
  }
  CHECK_EQ(before[N - 1] + after[0], 154);
  free(pool);
}

// Nearly all of the section lies in the neighbour, which the region also writes.
static void short_table_before_present_array(void) {
  int *table = calloc(8 + N, sizeof *table), *codes = table + 8;
  for (int i = 0; i < 8; i++)
    table[i] = 10 * i;
  for (int i = 0; i < N; i++)
    codes[i] = 0x100 + i % 8;
#pragma acc data copy(codes[0:N])
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    codes[i] = table[codes[i] & 0xff];
  CHECK_EQ(codes[N - 1], 70);
  free(table);
}

static struct {
  char cells[N];
  _Atomic unsigned char ticks;
  atomic_int stops, lost;
} state;

static void *tick(void *unused) {
  for (unsigned char count = 0; !state.stops; count++)
    state.lost += state.ticks++ != count;
  return unused;
}

static void beside_another_thread(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, tick, NULL);
  char *a = state.cells;
  for (int i = 0; i < N; i++)
    inside[i] = i < N - 1;
  for (int round = 0; round < 100; round++) {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      if (inside[i])
        a[i + 1] = round;
  }
  state.stops = 1;
  pthread_join(thread, NULL);
  CHECK_EQ(state.lost, 0);
  CHECK_EQ(a[N - 1], 99);
}

static void with_no_array(int *a) {
  inside[0] = 0;
#pragma acc serial
  if (inside[0])
    a[5] = 1;
}

int main(void) {
  beside_missing_pages(N);
  beside_missing_pages(LARGE);
  between_present_neighbours(1);
  between_present_neighbours(N / 2 - 1);
  short_table_before_present_array();
  beside_another_thread();
  with_no_array((int *)((char *)at_page_end(4) + 4));
}
