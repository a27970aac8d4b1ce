// A section that starts far below the program's memory still finds the present block of its array.
// RUN: %check-run %s
#include "check.h"
#include "pages.h"

enum { N = 100, FAR = 1 << 28 };

static int never[N];

static void bump_present(int *a, int reach) {
#pragma acc parallel loop default(present) copyin(never)
  for (int i = 0; i < N; i++)
    a[i] += never[i] ? a[i - reach] : 1;
}

static void bump_rows(int *a, int **rows, int reach) {
#pragma acc parallel loop present(rows[0:1][0:N])
  for (int i = 0; i < N; i++)
    a[i] += never[i] ? a[i - reach] : rows[0][i];
}

int main(void) {
  int *a = at_page_end(N * sizeof *a), *rows[] = {a};
#pragma acc enter data copyin(a[0:N])
  bump_present(a, FAR);
#pragma acc enter data copyin(rows[0:1][0:N])
  bump_rows(a, rows, FAR);
#pragma acc update self(a[0:N])
  CHECK_EQ(a[0] + a[N - 1], 4);
}
