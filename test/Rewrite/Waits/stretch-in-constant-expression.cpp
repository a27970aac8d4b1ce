// A lambda that has a stretch or a burst may still be run by the compiler.
// RUN: %check-run -std=c++17 %s
// RUN: %cxx -acc=emulate -std=c++17 -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"

static int total[4];

static void add(int amount) {
#pragma acc parallel loop present(total)
  for (int i = 0; i < 4; i++)
    total[i] += amount;
}

static void add_later(int amount) {
#pragma acc parallel loop present(total) async
  for (int i = 0; i < 4; i++)
    total[i] += amount;
}

int main() {
  const auto steps = [](int count) {
    // CHECK: Dropping waits
    for (int step = 0; step < count; step++)
      add(step);
    // CHECK: Gathering asynchronous launches
    for (int step = 0; step < count; step++)
      add_later(step);
    return count;
  };
  static_assert(steps(0) == 0);
#pragma acc data copy(total)
  {
    steps(5);
#pragma acc wait
  }
  CHECK_EQ(total[3], 20);
}
