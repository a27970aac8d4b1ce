// A loop is a burst if the host does little in it but launch asynchronous regions.
// RUN: %check-run %s
// RUN: %cc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=Gathering
// RUN: %cc -acc=emulate -gpu=nodefer -Minfo=accel -c %s -o %t.o 2>&1 | not grep Gathering
#include "check.h"
#include <string.h>

enum { STEPS = 101 };
static int total[8], history[STEPS], saved[STEPS];

static void add(int amount) {
#pragma acc parallel loop present(total) async(1)
  for (int i = 0; i < 8; i++)
    total[i] += amount;
}

static void bursts(void) {
  // CHECK: [[@LINE+1]], Gathering asynchronous launches into graphs up to line [[@LINE+8]]
  for (int step = 0; step < STEPS; step++) {
    if (step % 2)
      add(1);
    else
      add(2);
    if (step == STEPS / 2)
      fflush(stdout);
  }
  for (int round = 0; round < 2; round++) {
    // CHECK: [[@LINE+1]], Gathering asynchronous launches into graphs up to line [[@LINE+2]]
    for (int step = 0; step < STEPS; step++)
      add(step);
    for (int step = 0; step < STEPS; step++)
      history[step] += round;
  }
}

// The device should be at work while the host is.
static void overlaps(void) {
  for (int step = 0; step < STEPS; step++) {
    add(1);
    memcpy(saved, history, sizeof saved);
  }
  for (int step = 0; step < STEPS; step++)
    if (step == 3)
      add(1);
}

int main(void) {
#pragma acc data copy(total)
  {
    bursts();
    overlaps();
#pragma acc wait
  }
  CHECK_EQ(total[7], 50 + 2 * 51 + 2 * 5050 + STEPS + 1);
  CHECK_EQ(saved[5], 1);
}
