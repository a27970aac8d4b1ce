// A private copy is default-constructed and destroyed, on the device and in the host version.
// RUN: %check-run %s
// RUN: %cxx -acc=host %s -o %t && %t
#include "check.h"

struct Scale {
  int factor = 3;
};

// No other code instantiates the default constructor.
template <class T> struct Work {
  T *cell;
  int *destroyed = nullptr;
  Work(T first = 4) : cell(new T(first)) {}
  Work(T first, int) : cell(new T(first)) {}
  ~Work() {
    delete cell;
    if (destroyed)
      ++*destroyed;
  }
};

int main() {
  Scale scale{9}, pair[2] = {{9}, {9}}, *section = pair;
  Work<int> work(9, 0);
  int a[4][5], destroyed[4] = {};

#pragma acc parallel loop collapse(2) private(scale, pair) copyout(a)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 5; j++)
      a[i][j] = scale.factor * pair[1].factor + j;
  CHECK(a[0][0] == 9 && a[3][4] == 13);

#pragma acc parallel loop gang private(work, section[0:2]) copy(a, destroyed)
  for (int i = 0; i < 4; i++) {
    work.destroyed = i == 3 ? &destroyed[0] : nullptr;
    if (i == 1)
      continue;
#pragma acc loop vector
    for (int j = 0; j < 5; j++)
      a[i][j] = *work.cell + section[j % 2].factor;
  }
  CHECK(a[0][0] == 7 && a[1][0] == 9 && a[3][3] == 7 && destroyed[0] == 1);

#pragma acc parallel num_gangs(2) private(scale) copy(a)
  {
#pragma acc loop gang vector
    for (int i = 0; i < 4; i++)
      a[i][0] = scale.factor;
  }
  CHECK_EQ(a[2][0], 3);

  // One thread has one copy.
#pragma acc serial loop private(scale, section[1:1]) copy(a)
  for (int i = 0; i < 4; i++)
    a[i][0] = scale.factor++ * section[1].factor++;
  CHECK(a[0][0] == 9 && a[3][0] == 36);
  CHECK(scale.factor == 9 && pair[1].factor == 9 && *work.cell == 9);
}
