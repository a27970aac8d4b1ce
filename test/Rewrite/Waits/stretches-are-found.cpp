// RUN: %cxx -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=Dropping
// RUN: %cxx -acc=emulate,sync -Minfo=accel -c %s -o %t.o 2>&1 | not grep Dropping
#include <atomic>
#include <math.h>
#include <time.h>

static void step(double *a, double by) {
#pragma acc parallel loop present(a[0 : 8])
  for (int i = 0; i < 8; i++)
    a[i] += by;
}

static double now() { return clock(); }
volatile int flag;

void loop(double *a, int n) {
  now();
  // CHECK: [[@LINE+1]], Dropping waits between regions up to line [[@LINE+2]]
  for (int k = 0; k < n; k++)
    step(a, sqrt(k));
  now();
}

void run(double *a, int n) {
  while (now() < n) {
    // CHECK: [[@LINE+1]], Dropping waits between regions up to line [[@LINE+3]]
    step(a, 1);
    n--;
    step(a, 2);
  }
}

struct Shape {
  virtual double area() { return 1; }
};

struct Timer {
  ~Timer() { now(); }
};

void observers(double *a, int n, std::atomic<int> &shared, Shape &shape, void (*callback)()) {
  for (int k = 0; k < n; k++)
    step(a, now());
  for (int k = 0; k < n; k++)
    step(a, flag);
  for (int k = 0; k < n; k++)
    step(a, shared.load());
  for (int k = 0; k < n; k++)
    step(a, shape.area());
  for (int k = 0; k < n; k++) {
    Timer timer;
    step(a, 1);
  }
  for (int k = 0; k < n; k++)
    step(a, k), callback();
}

template <class Amount> void repeat(double *a, Amount amount) {
  for (int k = 0; k < 4; k++)
    step(a, amount());
}

void oneInstanceObserves(double *a) {
  repeat(a, [] { return 1.0; });
  repeat(a, [] { return now(); });
}

// Nothing says that this function has a region, so the report is silent about a loop that calls it.
void record(double value);

void elsewhere(const double *a, int n) {
  for (int k = 0; k < n; k++)
    record(a[k]);
}
