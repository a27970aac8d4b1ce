// Advice is for the instantiations that it is true of, and is printed once.
// RUN: %advice %s 2>&1 | %expect-advice
#include <utility>

template <class T, int Tag> struct Field {
  T *now, *next;
  int size;

  void step() {
    // CHECK: templates.cpp:[[@LINE+3]]: remark: 'now', 'next' are transferred again in each iteration of the host loop at line [[@LINE+9]]
    // CHECK: templates.cpp:[[@LINE+4]]: remark: the double literal 0.3
    // CHECK: note: fix-it
#pragma acc parallel loop copyin(now[0:size]) copyout(next[0:size])
    for (int i = 0; i < size; i++)
      next[i] = now[i] * 0.3;
  }

  void run() {
    for (int round = 0; round < 10; round++) {
      step();
      std::swap(now, next);
    }
  }
};

template struct Field<float, 1>;
template struct Field<float, 2>;
template struct Field<double, 1>;
