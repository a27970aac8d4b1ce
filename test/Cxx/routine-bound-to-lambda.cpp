// RUN: %check-run %s
#include "check.h"

auto onDevice = [](int x) { return x + 100; };
#pragma acc routine seq bind(onDevice)
int function(int x) { return x; }

int negated(int x) { return -x; }
#pragma acc routine seq bind(negated)
auto lambda = [](int x) { return x; };

int main() {
  int got[2];
#pragma acc serial copyout(got)
  {
    got[0] = function(1);
    got[1] = lambda(1);
  }
  CHECK(got[0] == 101 && got[1] == -1 && function(1) == 1 && lambda(1) == 1);
}
