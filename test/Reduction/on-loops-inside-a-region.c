// A gang loop's reduction into a copied variable is complete when the region ends. Two loops may
// reduce one variable, and a sequential loop may repeat one.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int sum = 10, most = 0, repeated = 1, inner = 4, in_kernels = 2, doubled = 0;
#pragma acc parallel copy(sum, most, repeated)
  {
#pragma acc loop gang reduction(+:sum)
    for (int i = 0; i < 100; i++)
      sum += i;
#pragma acc loop gang vector reduction(+:sum) reduction(max:most)
    for (int i = 0; i < 1000; i++)
      sum++, most = i > most ? i : most;
#pragma acc loop seq
    for (int round = 0; round < 3; round++) {
#pragma acc loop gang reduction(+:repeated)
      for (int i = 0; i < 50; i++)
        repeated += round;
    }
  }
  CHECK(sum == 5960 && most == 999 && repeated == 151);

#pragma acc parallel num_gangs(1) copy(inner, doubled)
  {
#pragma acc loop vector reduction(+:inner)
    for (int i = 0; i < 300; i++)
      inner++;
    doubled = 2 * inner;
  }
  CHECK(inner == 304 && doubled == 608);

#pragma acc kernels
  {
#pragma acc loop independent reduction(+:in_kernels)
    for (int i = 0; i < 3000; i++)
      in_kernels++;
    doubled = 2 * in_kernels;
  }
  CHECK(in_kernels == 3002 && doubled == 6004);
}
