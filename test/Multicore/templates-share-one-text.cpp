// RUN: %cxx -acc=multicore %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %t
#include "check.h"
#include <complex>

template <class Body> void forall(int n, Body body) {
  // CHECK: [[@LINE+1]]:{{.*}} warning: with 'multicore', this region in 'forall<{{.*}}>' runs on one thread, because no clause names its reduction, which is in a function that it calls
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    body(i);
}

template <class Number> struct Tally {
  Number total = Number(1), bins[3] = {};

  void add(int n) {
#pragma acc parallel loop reduction(+ : total, this->bins)
    for (int i = 0; i < n; i++) {
      this->total += Number(2);
      bins[i % 3] += Number(1);
    }
  }
};

template <class Number> void check_tally() {
  Tally<Number> tally;
  tally.add(30000);
  CHECK(tally.total == Number(60001) && tally.bins[2] == Number(10000));
}

int main() {
  static int storage[100000];
  int *values = storage;
  long sum = 0;
  forall(100000, [=](int i) { values[i] = i; });
  forall(100000, [&](int i) { sum += values[i]; });
  CHECK_EQ(sum, 4999950000);
  check_tally<int>();
  check_tally<double>();
  check_tally<std::complex<float>>();
}
