// Each function may overwrite a loop's bound with a store that has no bounds of its own, so the
// runtime has to find out where that store can go. The program stops if the bound lies there, and
// copies `a` by it if it lies elsewhere.
// RUN: %check-run %s
// RUN: not %t.emulate 0 2>&1 | FileCheck %s
// RUN: not %t.emulate 1 2>&1 | FileCheck %s
// RUN: not %t.emulate 2 2>&1 | FileCheck %s
// RUN: not %t.emulate 3 2>&1 | FileCheck %s
// RUN: not %t.emulate 4 2>&1 | FileCheck %s
// RUN: not %t.emulate 5 2>&1 | FileCheck %s
// RUN: not %t.emulate 6 2>&1 | FileCheck %s
// RUN: not %t.emulate 7 2>&1 | FileCheck %s
// RUN: not %t.emulate 8 2>&1 | FileCheck %s
// RUN: %cc -acc=emulate -gpu=managed %s -o %t.managed && %t.managed -1 5
// RUN: not %t.managed 0 2>&1 | FileCheck %s
// RUN: not %t.managed 3 2>&1 | FileCheck %s
// CHECK: error: 'a' {{.*}} its extent is not known
#include "check.h"

enum { Short = 5, Long = 70 };
static int to[2] = {0, 1}, named[2] = {Short, Short};
static double result[Long];

#define FILL                                                                                       \
  for (int i = 0; i < *bound; i++)                                                                 \
  a[i] = i

static void anywhere_in_rows(double *a, const int *bound, int **rows) {
#pragma acc kernels copy(rows[0:2][0:2])
  {
    for (int r = 0; r < 2; r++)
      for (int k = 0; k < 2; k++)
        rows[r][to[k] * to[k]] = Long;
    FILL;
  }
}

static void in_absent_rows(double *a, const int *bound, int **rows) {
#pragma acc kernels
  {
    for (int r = 0; r < 2; r++)
      for (int k = 0; k < 2; k++)
        rows[r][k] = Long;
    FILL;
  }
}

static void and_changed_back(double *a, const int *bound, int **rows) {
#pragma acc serial
  {
    for (int r = 0; r < 2; r++)
      rows[r][1] = Long;
    FILL;
    for (int r = 0; r < 2; r++)
      rows[r][1] = Short;
  }
}

static void through_swapped_pointers(double *a, const int *bound, int **rows) {
  int *x = rows[0], *y = rows[1];
#pragma acc serial copy(x[0:2], y[0:2])
  {
    int *p = x, *q = y;
    for (int k = 0; k < 1 + to[1]; k++) {
      int *t = p;
      p = q, q = t;
      p[1] = Long;
    }
    FILL;
  }
}

static void through_a_local_table(double *a, const int *bound, int **rows) {
  int *x = rows[0], *y = rows[1];
#pragma acc serial copy(x[0:2], y[0:2])
  {
    int *both[2] = {x, y};
    both[to[1]][1] = Long;
    FILL;
  }
}

struct Pair {
  int *first, *second;
};

static void through_a_copied_record(double *a, const int *bound, int **rows) {
  struct Pair pairs[2] = {{rows[0], rows[0]}, {rows[0], rows[1]}};
#pragma acc serial copy(pairs, pairs[1].second[0:2])
  {
    struct Pair own = pairs[to[1]];
    own.second[1] = Long;
    FILL;
  }
}

static void descend(int **rows, int depth) {
  if (depth > 0)
    descend(rows, depth - 1);
  else
    rows[1][1] = Long;
}

static void in_a_recursive_function(double *a, const int *bound, int **rows) {
#pragma acc serial copy(rows[0:2][0:2])
  {
    descend(rows, 3);
    FILL;
  }
}

static void as_bytes(double *a, const int *bound, int **rows) {
  unsigned char *bytes[2] = {(unsigned char *)rows[0], (unsigned char *)rows[1]};
#pragma acc serial
  {
    for (int r = 0; r < 2; r++)
      bytes[r][sizeof(int)] = Long;
    FILL;
  }
}

static void in_a_named_array(double *a, const int *bound, int **rows) {
  (void)rows;
#pragma acc serial
  {
    named[to[1] * to[1]] = Long;
    FILL;
  }
}

int main(int argc, char **argv) {
  void (*const all[])(double *, const int *, int **) = {
      anywhere_in_rows,        in_absent_rows,          and_changed_back,
      through_swapped_pointers, through_a_local_table,  through_a_copied_record,
      in_a_recursive_function, as_bytes,                in_a_named_array};
  // In managed memory, a pointer that is out of sight may lead to any bound.
  for (int k = 0; k < (argc > 2 ? atoi(argv[2]) : 9); k++) {
    int *rows[2], *elsewhere = malloc(sizeof(int));
    for (int r = 0; r < 2; r++) {
      rows[r] = malloc(2 * sizeof(int));
      rows[r][0] = rows[r][1] = *elsewhere = Short;
    }
    const int *changed = all[k] == in_a_named_array ? named + 1 : rows[1] + 1;
    result[Short - 1] = 0;
    all[k](result, argc > 1 && atoi(argv[1]) == k ? changed : elsewhere, rows);
    CHECK_EQ(result[Short - 1] + result[Short], Short - 1);
    CHECK_EQ(*changed, all[k] == and_changed_back ? Short : Long);
  }
}
