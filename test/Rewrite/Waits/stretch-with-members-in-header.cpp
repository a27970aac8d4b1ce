// The usual shape of a C++ solver waits only before it prints, and at the end of its loop.
// RUN: %cxx -acc=emulate -Minfo=accel %s -o %t 2>&1 | FileCheck %s --check-prefix=INFO
// RUN: env GANGWAY_ACC_NOTIFY=9 %t 2>&1 | FileCheck %s
#include "Inputs/solver.h"
#include "check.h"

// INFO: Solver<double>::run:
// INFO-NEXT: 22, Dropping waits between regions up to line 30

// CHECK: start
// CHECK-COUNT-10: {{^}}launch
// CHECK-NEXT: Implicit wait
// CHECK-NEXT: halfway
// CHECK-NEXT: launch
// CHECK-NEXT: launch
// CHECK-NEXT: launch
// CHECK-NEXT: launch
// CHECK-NEXT: Implicit wait
// CHECK-NEXT: end
int main() {
  double a[8] = {}, b[8] = {};
  Solver<double> solver{8, a, b};
#pragma acc data copy(a, b)
  {
    std::fputs("start\n", stderr);
    solver.run(7);
    std::fputs("end\n", stderr);
  }
  CHECK_EQ(b[0], 14);
}
