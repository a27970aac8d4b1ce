// Owns the data, and has Fortran and C work on the device's copy.
#include "check.h"
#include <vector>

extern "C" void work_in_fortran(double *x, int n);

int main() {
  std::vector<double> values(4, 8.0);
  double *x = values.data();
#pragma acc data copy(x[0:4])
  {
    work_in_fortran(x, 4);
    CHECK_EQ(x[3], 8.0);
  }
  CHECK_EQ(x[3], 7.0);
}
