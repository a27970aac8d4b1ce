// RUN: %cc -acc=emulate -gpu=autocompare %s -o %t && %t 2>&1 | FileCheck %s --implicit-check-not=autocompare:
// RUN: env PCAST_COMPARE=stop not %t 2>&1 | FileCheck %s --check-prefix=STOP --implicit-check-not=autocompare:
// RUN: env PCAST_COMPARE=report=1,summary,bogus %t 2>&1 | FileCheck %s --check-prefix=LIMIT
// RUN: env GANGWAY_ACC_COMPARE=rel=2 %t 2>&1 | FileCheck %s --check-prefix=LOOSE
// RUN: env PGI_COMPARE=disable %t 2>&1 | not grep autocompare:
#include "check.h"

struct Cell {
  int id;
  float mass[2];
};

struct Grid {
  int n;
  struct Cell *cells;
};

// Each gang has its own `step`, and the device has many gangs where the host has one.
int main(void) {
  double speed[4096];
  struct Cell cells[4096] = {{0}};
  struct Grid grid = {4096, cells};
  int step = 0;
  // CHECK: .c:[[@LINE+3]]: warning: autocompare: 'speed[1]' is 1000.5 on the device and 1001 on the host (4095 of its 4096 numbers differ)
  // STOP: .c:[[@LINE+2]]: error: autocompare: 'speed[1]' is 1000.5
  // LOOSE: .c:[[@LINE+1]]: warning: autocompare: 'speed[21]' is 1000.5 on the device and 1011 on the host
#pragma acc parallel loop copyout(speed)
  for (int i = 0; i < 4096; i++)
    speed[i] = 1000 + 0.5 * ++step;
  CHECK_EQ(speed[4095], 1000.5);

  // CHECK: .c:[[@LINE+1]]: warning: autocompare: 'grid.cells[7].mass[1]' is 1 on the device and 8 on the host{{$}}
#pragma acc parallel loop copyin(grid) copy(grid.cells[0 : grid.n])
  for (int i = 0; i < grid.n; i++) {
    ++step;
    grid.cells[i].mass[1] = i == 7 ? step : 0;
  }
  CHECK_EQ(cells[7].mass[1], 1);
}

// LIMIT: ignoring the comparison option 'bogus'
// LIMIT-NEXT: 'speed[1]'
// LIMIT-NEXT: autocompare: further differences are not shown
// LIMIT-NEXT: autocompare: 2 runs of regions were compared, and 2 differed; 0 could not be compared
