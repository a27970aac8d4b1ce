// A member of present data that a region only compares or subtracts stays as far from the other
// pointer as it is on the host.
// RUN: %check-run %s
#include "check.h"

typedef struct {
  double *begin, *end;
} Range;

static int length(const Range *range) {
  int found;
#pragma acc serial copyout(found)
  found = range->end - range->begin;
  return found;
}

static void besideAnAttachedPointer(void) {
  // The end of the range is the start of another block.
  double values[20] = {[3] = 4}, *rest = values + 10, sum = 0;
  Range range = {values, rest};
#pragma acc data copyin(range) copy(rest[0:10])
  {
    CHECK_EQ(length(&range), 10);
#pragma acc data copy(range.begin[0:10])
    {
      CHECK_EQ(length(&range), 10);
#pragma acc serial copy(sum)
      for (double *p = range.begin; p < range.end; p++)
        sum += *p;
    }
    CHECK_EQ(length(&range), 10);
    // Only a piece of the array is present.
#pragma acc data copy(range.begin[0:4])
    CHECK_EQ(length(&range), 10);
  }
  CHECK_EQ(sum, 4);
}

static void besideALinkedPointer(void) {
  double values[10] = {0};
  Range range = {values, values + 10};
#pragma acc data copyin(range) copy(values)
  {
    CHECK_EQ(length(&range), 10);
#pragma acc parallel loop
    for (int i = 0; i < 10; i++)
      range.begin[i] = i;
    CHECK_EQ(length(&range), 10);
  }
  CHECK_EQ(values[9], 9);
}

static void withAVariable(void) {
  int *nodes = calloc(5, sizeof *nodes), numbers[4];
  struct {
    int *from, *to;
  } edges[4];
  for (int i = 0; i < 4; i++)
    edges[i].from = nodes + i, edges[i].to = nodes + i + 1, nodes[i + 1] = 100;
#pragma acc data copyin(nodes[0:5], edges)
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    numbers[i] = (edges[i].to - nodes) + *edges[i].to + 10 * (edges[i].from == &nodes[i]);
  CHECK_EQ(numbers[3], 114);
}

int main(void) {
  besideAnAttachedPointer();
  besideALinkedPointer();
  withAVariable();
}
