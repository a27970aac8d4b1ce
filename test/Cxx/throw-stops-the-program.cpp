// RUN: %check-fails %s 2>&1 | FileCheck %s
#include <stdexcept>

static int checked(int x) {
  if (x == 5)
    // CHECK: throw-stops-the-program.cpp:[[@LINE+1]]{{.*}}std::domain_error
    throw std::domain_error("five");
  return x;
}

int main() {
  int a[8];
#pragma acc parallel loop copyout(a)
  for (int i = 0; i < 8; i++)
    a[i] = checked(i);
  return a[0];
}
