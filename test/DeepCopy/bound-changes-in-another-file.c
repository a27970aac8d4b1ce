// A routine of another file may change whatever it can reach, but not the trip count of the
// parallel loop that calls it.
// RUN: %check-run %s %S/Inputs/mesh-routines.c
// RUN: not %t.emulate member 2>&1 | FileCheck %s
// RUN: not %t.emulate global 2>&1 | FileCheck %s
// CHECK: error: 'a' {{.*}} its extent is not known
#include "Inputs/mesh-routines.h"
#include "check.h"

static void weigh(double *a, struct Mesh *mesh) {
#pragma acc parallel loop
  for (int i = 0; i < mesh->cells; i++)
    a[i] = weight(mesh, i);
}

static void fill(double *a, struct Mesh *mesh, const int *bound) {
#pragma acc serial
  {
    widen(mesh, 1);
    widen_all();
    for (int i = 0; i < *bound; i++)
      a[i] = i;
  }
}

int main(int argc, char **argv) {
  int width[3] = {2, 2, 2};
  const int other = 2;
  struct Mesh mesh = {3, width};
  double *a = calloc(40, sizeof *a);
#pragma acc data copyin(mesh) copy(mesh.width[0:3])
  {
    weigh(a, &mesh);
    CHECK(a[2] == 5 && a[3] == 0);
    fill(a, &mesh, argc == 1 ? &other : argv[1][0] == 'm' ? width + 1 : &widest);
  }
  CHECK(a[1] == 1 && a[2] == 5 && width[1] == 40);
}
