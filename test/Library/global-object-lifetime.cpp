// Directives work in static constructors and destructors, and in the destructor of an object that
// was constructed before any device was opened.
// RUN: %check-run %s
#include "check.h"

struct Counter {
  int value = 1;
  void add() {
#pragma acc serial present(value)
    value++;
  }
  ~Counter() {
    add();
#pragma acc exit data copyout(value)
    CHECK_EQ(value, 3);
  }
} counter;

struct Starter {
  Starter() {
#pragma acc enter data copyin(counter.value)
  }
} starter;

int main() { counter.add(); }
