// Pointers that the runtime has set stay right when a kernel moves their records about, when the
// host swaps them, and when the records then go to the other side.
// RUN: %check-run %s
// RUN: env NVCOMPILER_ACC_NOTIFY=2 %t.emulate 2>&1 | FileCheck %s
#include "check.h"

enum { N = 200 };

typedef struct {
  double x;
  const double *material;
} Particle;

static double materials[2] = {1, 2};

static void start(Particle *a) {
  for (int i = 0; i < N; i++)
    a[i] = (Particle){i, &materials[i >= N / 2]};
}

static void scale(Particle *a) {
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    a[i].x *= *a[i].material;
}

static void reverse(Particle *a) {
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++) {
    const Particle first = a[i];
    a[i] = a[N - 1 - i];
    a[N - 1 - i] = first;
  }
}

static void sortedInPlace(int linksFirst) {
  Particle a[N];
  start(a);
#pragma acc data copy(a) copyin(materials)
  {
    if (linksFirst)
      scale(a);
    reverse(a);
    if (!linksFirst)
      scale(a);
  }
  CHECK(a[0].x == 2 * (N - 1) && a[0].material == materials + 1 && a[N - 1].material == materials);
}

// The records outlast the data that their pointers lead to.
static void gathered(void) {
  Particle *a = malloc(N * sizeof *a), *b = malloc(N * sizeof *b);
  start(a);
#pragma acc data copyin(a[0:N]) copyout(b[0:N])
#pragma acc data copyin(materials)
  {
    scale(a);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      b[i] = a[N - 1 - i];
  }
  CHECK(b[0].x == 2 * (N - 1) && b[0].material == materials + 1 && b[N - 1].material == materials);
}

static void sortedOnHost(void) {
  Particle a[N];
  start(a);
#pragma acc data copy(a) copyin(materials)
  {
    // Many pointers are set in one transfer.
    // CHECK: links begin
    // CHECK: upload {{.*}}(runtime: attach)
    // CHECK-NOT: (runtime: attach)
    // CHECK: links end
    fputs("links begin\n", stderr);
    scale(a);
    fputs("links end\n", stderr);
    a[0] = (Particle){5, materials + 1};
#pragma acc update device(a)
    reverse(a);
  }
  CHECK(a[N - 1].x == 5 && a[N - 1].material == materials + 1);
}

struct Grid {
  int n;
  double *now, *next;
};

static void swap(struct Grid *grid) {
  double *former = grid->now;
  grid->now = grid->next;
  grid->next = former;
}

static void raise_now(struct Grid *grid) {
#pragma acc parallel loop
  for (int i = 0; i < grid->n; i++)
    grid->now[i]++;
}

// The regions go through only one of the two pointers.
static void swappedOnHost(int swapsFirst, int updates) {
  double first[4] = {0}, second[4] = {0};
  struct Grid grid = {4, first, second};
#pragma acc data copy(grid)
  for (int step = 0; step < 3; step++) {
    if (swapsFirst)
      swap(&grid);
    raise_now(&grid);
#pragma acc update device(grid) if (updates)
    if (!swapsFirst)
      swap(&grid);
  }
  CHECK(grid.now == second && grid.next == first);
  CHECK(first[3] == 2 - swapsFirst && second[3] == 1 + swapsFirst);
}

static void onlyCreated(void) {
  double values[4] = {0};
  struct Grid own = {4, values, NULL}, *grid = &own;
#pragma acc data create(grid[0:1])
  {
#pragma acc update device(grid->n)
    raise_now(grid);
  }
  CHECK_EQ(values[3], 1);
}

static void allocatedLater(void) {
  double values[4] = {0};
  const int order[4] = {3, 2, 1, 0};
  struct Grid grid = {4, NULL, NULL};
#pragma acc data copyin(grid) copy(values)
  {
    grid.now = values;
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
      grid.now[order[i]] = i;
  }
  CHECK_EQ(values[0], 3);
}

// A pointer is loaded from a local copy of its record.
static void copiedAndStoredBack(void) {
  Particle a[N];
  start(a);
#pragma acc parallel loop copyin(materials)
  for (int i = 0; i < N; i++) {
    Particle own = a[i];
    own.x *= *own.material;
    a[i] = own;
  }
  CHECK(a[N - 1].x == 2 * (N - 1) && a[N - 1].material == materials + 1);
}

int main(void) {
  sortedInPlace(1);
  sortedInPlace(0);
  gathered();
  sortedOnHost();
  for (int k = 0; k < 4; k++)
    swappedOnHost(k % 2, k / 2);
  onlyCreated();
  allocatedLater();
  copiedAndStoredBack();
}
