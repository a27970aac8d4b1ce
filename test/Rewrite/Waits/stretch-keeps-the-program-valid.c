// The marks of a stretch hide no declaration in C, and enter no function that C++ runs while it
// compiles.
// RUN: %check-run %s
// RUN: %cxx -x c++ -acc=emulate %s -o %t && %t
#include "check.h"

static void step(int *a, int by) {
#pragma acc parallel loop present(a[0 : 8])
  for (int i = 0; i < 8; i++)
    a[i] += by;
}

#ifdef __cplusplus
static constexpr int amount(int k, int (*other)(int)) {
  if (other)
    return other(k);
  return k;
}
static_assert(amount(3, nullptr) == 3);
#endif

int main(void) {
  int a[8] = {0}, by = 1;
#pragma acc enter data copyin(a)
#ifdef __cplusplus
  enum { SEVEN = 7 };
  for (int k = 0; k < 2; k++)
    step(a, by + amount(3 * k, nullptr));
#else
  step(a, by);
  by = sizeof(enum {SEVEN = 7});
  step(a, by);
#endif
  puts("stepped");
#pragma acc exit data copyout(a)
  CHECK_EQ(a[SEVEN], 5);
}
