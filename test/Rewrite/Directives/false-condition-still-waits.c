// The emulated device defers a queue's work until it is waited for.
// RUN: %check-run %s
// RUN: %cc -acc=gpu -DNO_DEVICE %s -o %t.unused && %t.unused
#include "check.h"

static void send(int *value, int amount, int queue) {
#pragma acc serial async(queue) copyout(value[0 : 1])
  *value = amount;
}

int main(int argc, char **argv) {
  int never = argc < 0, value = 0, seen = 0;
#ifdef NO_DEVICE
  // With nothing to wait for, no GPU is needed.
#pragma acc serial if (never) wait(1) copy(seen)
  seen = value + 1;
  CHECK_EQ(seen, 1);
#else
  send(&value, 1, 1);
#pragma acc serial if (never) wait(1) copy(seen)
  seen = value;
  CHECK_EQ(seen, 1);

  send(&value, 2, 2);
#pragma acc serial self wait copy(seen)
  seen = value;
  CHECK_EQ(seen, 2);

  send(&value, 3, 3);
#pragma acc serial if (never) async(3) copy(seen)
  seen = value;
  CHECK_EQ(seen, 3);

  send(&value, 4, 4);
#pragma acc update device(seen) if (never) wait(4)
  CHECK_EQ(value, 4);
#endif
}
