#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

template <class Real> struct Solver {
  int n = 8;
  Real *now, *next, time = 0;

  void advance(Real by) {
#pragma acc parallel loop present(now[0 : this->n], next[0 : n])
    for (int i = 0; i < n; i++)
      next[i] = now[i] + by;
  }

  void reflect() {
#pragma acc serial present(next[0 : n])
    next[0] = next[n - 1];
  }

  void run(int steps) {
    for (int step = 0; step < steps; step++) {
      const Real by = std::sqrt(Real(4));
      advance(by);
      reflect();
      std::swap(now, next);
      time += std::max(by, time);
      if (step == 4)
        std::fputs("halfway\n", stderr);
    }
  }
};
