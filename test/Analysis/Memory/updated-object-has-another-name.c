// One iteration of a loop that a directive calls parallel may update an element, a member or a
// gang's own scalar, and read it under another name. No inferred copy may hide the update.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

enum { N = 50 };
static int out[N];
static struct {
  int count, bins[4];
} totals;

static void element(int *sums, const int *seen) {
#pragma acc parallel loop gang copy(sums[0:N]) copyin(seen[0:N])
  for (int i = 0; i < N; i++)
#pragma acc loop vector
    for (int j = 0; j < N; j++)
      if (j == 7) {
        sums[i] += 3;
        out[i] = seen[i];
      }
}

static void member(const int *seen, int bin) {
#pragma acc parallel loop copy(totals)
  for (int j = 0; j < N; j++)
    if (j == 7) {
      totals.count += j;
      totals.bins[bin] += 2 * j;
      out[0] = *seen;
    }
}

static void scalar_of_the_gang(int first) {
#pragma acc parallel loop gang
  for (int i = 0; i < 4; i++) {
    int assigned = 1, summed = 2;
    const int *seen = first ? &assigned : &summed;
#pragma acc loop vector
    for (int j = 0; j < N; j++)
      if (j == 7) {
        assigned = j;
        summed += j;
        out[i] = *seen;
      }
    out[4 + i] = assigned + summed;
  }
}

static int scalar_of_kernels(int first) {
  int one = 1, other = 2;
#pragma acc kernels
  {
    int *name = first ? &one : &other;
#pragma acc loop independent
    for (int j = 0; j < N; j++)
      if (j == 7) {
        one = j;
        *name += 2;
      }
  }
  return one;
}

#pragma acc routine vector
static void update(int *sum, const int *seen, int *result) {
#pragma acc loop vector
  for (int j = 0; j < N; j++)
    if (j == 7) {
      *sum += j;
      *result = *seen;
    }
}

static void in_a_routine(int *sums, const int *seen) {
#pragma acc parallel loop gang copy(sums[0:N]) copyin(seen[0:N])
  for (int i = 0; i < N; i++)
    update(sums + i, seen + i, out + i);
}

// Many iterations update it, so this needs the inferred reduction, or else the order.
static void counted(int *count, const int *values) {
#pragma acc parallel loop copy(count[0:1]) copyin(values[0:N])
  for (int j = 0; j < N; j++)
    if (values[j] == 0)
      *count += 1;
}

int main(void) {
  int sums[N] = {0}, zeros[N] = {0};
  element(sums, sums);
  CHECK_EQ(out[5], 3);
  element(sums, zeros);
  CHECK_EQ(sums[5] + out[5], 6);

  member(&totals.count, 2);
  CHECK_EQ(out[0], 7);
  member(&totals.bins[2], 2);
  CHECK_EQ(out[0], 28);

  scalar_of_the_gang(1);
  CHECK_EQ(out[2], 7);
  scalar_of_the_gang(0);
  CHECK_EQ(out[2], 9);
  CHECK_EQ(out[6], 16);
  CHECK_EQ(scalar_of_kernels(1), 9);

  in_a_routine(sums, sums);
  CHECK_EQ(out[5], 13);

  int count = 0;
  counted(&count, zeros);
  CHECK_EQ(count, N);
}
