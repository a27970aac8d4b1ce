// Gang loops of one length in one region give a gang the same iterations, so it may go on with the
// rows that it has written. That is no race, and gets no warning.
// RUN: %check-run %s -Werror
#include "check.h"

enum { N = 37, M = 300 };
static int a[N][M], b[N][M], total[N], mirror[M];

static void sum_of_own_row(void) {
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 0; i < N; i++)
#pragma acc loop
      for (int j = 0; j < M; j++)
        a[i][j] = i + j;
#pragma acc loop
    for (int i = 0; i < N; i++) {
      int sum = 0;
#pragma acc loop reduction(+:sum)
      for (int j = 0; j < M; j++)
        sum += a[i][j];
      total[i] = sum;
    }
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(total[i], i * M + M * (M - 1) / 2);
}

static void gather_in_own_row(int steps) {
  for (int j = 0; j < M; j++)
    mirror[j] = M - 1 - j;
#pragma acc parallel
  for (int step = 0; step < steps; step++) {
#pragma acc loop gang
    for (int i = 0; i < N; i++)
#pragma acc loop vector
      for (int j = 0; j < M; j++)
        b[i][j] = a[i][mirror[j]];
#pragma acc loop gang
    for (int i = 0; i < N; i++)
#pragma acc loop vector
      for (int j = 0; j < M; j++)
        a[i][j] = b[i][j] + 1;
  }
  for (int i = 0; i < N; i++)
    for (int j = 0; j < M; j++)
      CHECK_EQ(a[i][j], i + mirror[j] + steps);
}

static void value_for_own_row(void) {
#pragma acc parallel
  {
#pragma acc loop gang
    for (int i = 0; i < N; i++)
      total[i] = 3 * i;
#pragma acc loop gang
    for (int i = 0; i < N; i++)
#pragma acc loop vector
      for (int j = 0; j < M; j++)
        b[i][j] = total[i];
  }
  for (int i = 0; i < N; i++)
    CHECK(b[i][0] == 3 * i && b[i][M - 1] == 3 * i);
}

#pragma acc routine gang
static void spread(int *first, int (*row)[M]) {
#pragma acc loop gang
  for (int i = 0; i < N; i++)
    first[i] = 5 * i;
#pragma acc loop gang
  for (int i = 0; i < N; i++)
#pragma acc loop vector
    for (int j = 0; j < M; j++)
      row[i][j] = first[i];
}

static void in_a_routine(void) {
#pragma acc parallel num_gangs(8)
  spread(total, b);
  for (int i = 0; i < N; i++)
    CHECK(b[i][0] == 5 * i && b[i][M - 1] == 5 * i);
}

int main(void) {
  sum_of_own_row();
  gather_in_own_row(3);
  value_for_own_row();
  in_a_routine();
}
