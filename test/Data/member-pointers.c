// Mapping a member's section attaches it, and no device address ever comes back to the host.
// RUN: %check-run %s
#include "check.h"

struct field {
  int n;
  double *values;
};
struct mesh {
  struct field own, *others;
};

int main(void) {
  double x[20] = {0}, y[20] = {0}, z[20] = {0};
  struct field others[2] = {{20, y}, {20, z}};
  struct mesh storage = {{20, x}, others}, *m = &storage;

  // The member comes first here: the order of clauses does not matter.
#pragma acc parallel loop copy(storage.own.values[5:10], storage)
  for (int i = 5; i < 15; i++)
    storage.own.values[i] = storage.own.n;
  CHECK(storage.own.values == x && x[4] == 0 && x[5] == 20 && x[14] == 20);

#pragma acc enter data copyin(m[0:1], m->others[0:2])
  for (int f = 0; f < 2; f++) {
#pragma acc enter data copyin(m->others[f].values[0:20])
  }
#pragma acc parallel loop collapse(2) present(m[0:1])
  for (int f = 0; f < 2; f++)
    for (int i = 0; i < 20; i++)
      m->others[f].values[i] = f + i;
  for (int f = 0; f < 2; f++) {
#pragma acc exit data copyout(m->others[f].values[0:20])
  }
#pragma acc exit data copyout(m->others[0:2], m[0:1])
  CHECK(m->others == others && others[0].values == y && others[1].values == z);
  CHECK(y[19] == 19 && z[19] == 20);
}
