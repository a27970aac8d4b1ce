// Sections are inferred for void pointers, arrays of unknown size and pointers to one record.
// RUN: %check-run %s
#include "check.h"

enum { N = 30 };
extern double table[];
struct bins {
  int count[8];
};

static void through_void(void *bytes, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    ((int *)bytes)[i] = i;
}

static void unknown_size(int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    table[i] = 2 * i;
}

static void one_record(struct bins *b, const int *keys, int n) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
#pragma acc atomic
    b->count[keys[i] & 7]++;
  }
}

double table[N];

int main(void) {
  int keys[N];
  through_void(keys, N);
  CHECK_EQ(keys[N - 1], N - 1);
  unknown_size(N);
  CHECK_EQ(table[N - 1], 2 * (N - 1));
  struct bins b = {0};
  one_record(&b, keys, N);
  CHECK_EQ(b.count[0], 4);
  CHECK_EQ(b.count[7], 3);
}
