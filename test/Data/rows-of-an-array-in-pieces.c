// Rows of one array may be present on their own, and a region still names the whole array.
// RUN: %check-run %s
#include "check.h"

enum { N = 50 };
static double u[3][N];

static void oneAtATime(void) {
  for (int k = 0; k < 3; k++) {
#pragma acc enter data copyin(u[k][0:N])
  }
  for (int k = 0; k < 3; k++) {
#pragma acc parallel loop present(u[k][0:N]) async(k)
    for (int i = 0; i < N; i++)
      u[k][i] = i + k;
#pragma acc exit data copyout(u[k][0:N]) async(k)
  }
#pragma acc wait
  CHECK(u[0][N - 1] == N - 1 && u[2][N - 1] == N + 1);
}

// The middle row is absent.
static void together(void) {
#pragma acc data copyin(u[0][0:N]) copyout(u[2][0:N])
  {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
      u[2][i] = 2 * u[0][i] + u[1][i]++;
    CHECK(u[1][0] == 2 && u[2][0] == 2);
  }
  CHECK_EQ(u[2][N - 1], 3 * N - 2);
}

// The region's clause names only one of the rows that it uses.
static void besideTheNamedRow(void) {
#pragma acc data copyin(u[0][0:N])
#pragma acc parallel loop copyout(u[2][0:N])
  for (int i = 0; i < N; i++)
    u[2][i] = u[0][i] + 5;
  CHECK_EQ(u[2][N - 1], N + 4);
}

int main(void) {
  oneAtATime();
  together();
  besideTheNamedRow();
}
