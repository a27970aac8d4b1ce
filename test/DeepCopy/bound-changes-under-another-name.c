// The host reads a row's length before the region starts. If the region may change that length
// through another pointer, the row is not copied short: it needs a clause.
// RUN: %cc -acc=emulate %s -o %t && %t
// RUN: not %t row 2>&1 | FileCheck %s --check-prefix=ROW
// RUN: not %t member 2>&1 | FileCheck %s --check-prefix=MEMBER
#include "check.h"
#include <string.h>

enum { N = 10, M = 50 };

static void grow(int *wanted, const int *length, double **row) {
  // ROW: the kernel used 'row[i]', {{.*}} add a clause such as copy(row[i][0:length])
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
    wanted[i] = M;
    for (int j = 0; j < length[i]; j++)
      row[i][j] = 1;
  }
}

struct List {
  int count;
  double *value;
};

static void refill(int *wanted, struct List *list) {
  // MEMBER: the kernel used 'list->value', {{.*}} add a clause such as copy(list->value[0:length])
#pragma acc serial
  {
    wanted[0] = M;
    for (int j = 0; j < list->count; j++)
      list->value[j] = 2;
  }
}

int main(int count, char **arguments) {
  const char *shared = count > 1 ? arguments[1] : "";
  int lengths[2 * N];
  double *row[N];
  for (int i = 0; i < N; i++) {
    lengths[i] = 2;
    row[i] = calloc(M, sizeof(double));
  }
  grow(strcmp(shared, "row") == 0 ? lengths : lengths + N, lengths, row);
  CHECK(row[N - 1][1] == 1 && row[N - 1][2] == 0 && lengths[N] == M);

  struct List list = {3, row[0]};
  refill(strcmp(shared, "member") == 0 ? &list.count : lengths, &list);
  CHECK(row[0][2] == 2 && row[0][3] == 0);
}
