// Pointers to variable-length arrays are initialised, assigned and cast as in C.
// RUN: %check-run %s
// RUN: %cxx %s -I%S/../Inputs -o %t && %t
// RUN: not %cxx -acc=host -fsyntax-only -DOTHER_ELEMENT %s -I%S/../Inputs 2>&1 | FileCheck %s
#include "check.h"

#define VIEW(name, length) double(*name)[length] = (double(*)[length])name##_data

struct Field {
  void *data;
  int size[2];
};

template <class T> static void twice(T *flat, int n, int m) {
  T(*restrict rows)[m] = reinterpret_cast<T(*)[m]>(flat);
#pragma acc parallel loop collapse(2) copy(rows[0:n][0:m])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) rows[i][j] *= 2;
}

static void run(Field *f) {
  const int n = f->size[0], m = f->size[1];
  double(*u)[f->size[1]] = (double(*)[f->size[1]])f->data;
#pragma acc parallel loop collapse(2) copyout(u[0:n][0:m])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) u[i][j] = 10 * i + j;

  auto deduced = static_cast<double(*)[m]>(f->data);
  auto &whole = *static_cast<double(*)[n][m]>(f->data);
#pragma acc parallel loop copy(deduced[0:n])
  for (int i = 0; i < n; i++) deduced[i][1] += 100;
#pragma acc parallel loop
  for (int i = 0; i < n; i++) whole[i][2] += 200;

  double *inner_data = (double *)f->data, local[n][m];
  const double(*assigned)[m];
  assigned = local;
#pragma acc parallel loop copyin(inner_data[0:n * m]) copyout(local)
  for (int i = 0; i < n; i++) {
    VIEW(inner, m);
    for (int j = 0; j < m; j++) local[i][j] = inner[i][j];
  }
  CHECK_EQ(assigned[n - 1][1], 10 * (n - 1) + 101);
  twice(inner_data, n, m);
#ifdef OTHER_ELEMENT
  // CHECK: [[#@LINE+1]]:{{[0-9]+}}: error: cannot initialize
  float(*wrong)[m] = (double(*)[m])f->data;
#endif
}

static void swapped(int n, int m, double *first, double *second) {
  double(*now)[m] = (double(*)[m])first, (*next)[m]{(double(*)[m])second};
  for (int step = 0; step < 2; step++) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) next[i][1] = now[i][1] + 1;
    auto former = now;
    now = next;
    next = former;
  }
  double(*result)[m] = n > 0 ? now : next;
  CHECK_EQ(result[n - 1][1], 2);
}

int main() {
  double first[6] = {}, second[6] = {};
  swapped(2, 3, first, second);
  double data[3 * 5];
  Field f = {data, {3, 5}};
  run(&f);
  for (int k = 0; k < 15; k++) CHECK_EQ(data[k], 2 * (k / 5 * 10 + k % 5 + (k % 5 < 3) * (k % 5) * 100));
}
