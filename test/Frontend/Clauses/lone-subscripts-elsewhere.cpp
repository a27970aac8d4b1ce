// More than one element is plainly meant, though no loop beside the clause runs up to the subscript.
// RUN: %verify %s -Wno-vla-cxx-extension
#include <stdlib.h>
#include <vector>

#pragma acc routine seq
static int through(int *scratch, int at) { return scratch[at] = at; }
#pragma acc routine seq
int unseen(int *scratch, int at);

static void clear(double *to, int count) {
#pragma acc parallel loop present(to[0:count])
  for (int i = 0; i < count; i++)
    to[i] = 0;
}

void calls(int n, int size, int *p, int *q, double *u, double *v) {
#pragma acc parallel loop create(p[size], q[n]) // expected-warning {{'p[size]' is one element}} expected-warning {{'q[n]'}}
  for (int i = 0; i < n; i++)
    through(p, i), unseen(q, i);
#pragma acc enter data create(u[n + 2]) // expected-warning {{'u[n + 2]' is one element}}
  clear(u, n + 2);
#pragma acc update self(v[n]) // expected-warning {{'v[n]' is one element}}
#pragma acc exit data delete(v[0:n])
}

void lengths(int n, int m, double table[n]) {
  double *a = (double *)malloc(sizeof *a * m * n), *b = new double[n], grid[4][8];
#pragma acc update self(a[n * m], b[n]) // expected-warning {{'a[n * m]'}} expected-warning {{'b[n]'}}
#pragma acc update self(table[n], grid[4][8]) // expected-warning {{'table[n]'}} expected-warning {{'grid[4][8]'}}
}

void neighbours(int n, int count, const int *node, double *x, double *y) {
#pragma acc parallel loop present(x[count], y[count]) // expected-warning {{'x[count]'}} expected-warning {{'y[count]'}}
  for (int i = 0; i < n; i++)
    x[node[i]] = 0;
}

void toDevice(double *p, int n) {
#pragma acc enter data copyin(p[n]) // expected-warning {{'p[n]' is one element}}
}

void oneElement(int n, int k, int *starts, int *p, int *q) {
  int *sums = new int[n + 1];
#pragma acc parallel loop present(sums[0:n + 1], starts)
  for (int i = 0; i < n; i++)
    sums[i] = starts[i + 1] - starts[i];
#pragma acc update self(sums[n], starts[n], starts[k])
#pragma acc parallel loop copy(p[k], q[0])
  for (int i = 0; i < n; i++)
    through(p, k), through(q, 0);
}

void allocatedOtherwise(std::vector<double> &given, int count) {
  const int n = 2 * count;
  const size_t bytes = n * sizeof(double);
  std::vector<double> made(n);
  double *a = given.data(), *b = made.data(), *c = (double *)malloc(bytes), *d;
  if (posix_memalign((void **)&d, 64, n * sizeof *d))
    return;
#pragma acc enter data copyin(a[given.size()]) // expected-warning {{is one element}}
#pragma acc enter data copyin(b[n])            // expected-warning {{is one element}}
#pragma acc enter data create(c[n])            // expected-warning {{is one element}}
#pragma acc enter data create(d[n])            // expected-warning {{is one element}}
#pragma acc update self(b[count], c[count])
}

double *field, *offsets;
int cells;
void allocateGlobals() {
  field = new double[cells];
  offsets = new double[cells + 1];
}
void mapGlobals() {
#pragma acc enter data create(field[cells]) // expected-warning {{'field[cells]' is one element}}
#pragma acc update self(offsets[cells])
}
