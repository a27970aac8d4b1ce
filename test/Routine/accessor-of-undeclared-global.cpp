// A function may hand out a global that has no device copy, as long as nothing writes to it.
// RUN: %check-run %s
// RUN: %verify %s -DWRITES
#include "check.h"

struct Settings {
  int scale, table[3];
};
static Settings settings, changed;

static Settings &current() { return settings; }
static int *entry(int i) {
  int *table = settings.table;
  return table + i;
}

#ifdef WRITES
// expected-error@+1 {{a device function may write to global 'changed'}}
static Settings &other() { return changed; }

#pragma acc routine seq
// expected-warning@+1 {{what other files write to global 'settings' through this result is lost}}
Settings &exported() { return settings; }

void write() {
#pragma acc serial
  {
    // expected-note@+1 {{in 'other', called here}}
    Settings &kept = other();
    kept.scale = 1;
  }
}
#endif

int main() {
  for (int round = 1; round <= 2; round++) {
    current() = {round, {1, 2, 3}};
    int out[3];
#pragma acc parallel loop
    for (int i = 0; i < 3; i++) out[i] = current().scale * *entry(i);
    CHECK_EQ(out[2], 3 * round);
  }
}
