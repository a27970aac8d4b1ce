// openacc_curand.h gives cuRAND's numbers, on the device and on the host. The values below come
// from the toolkit's curand_kernel.h.
// RUN: %check-run %s -Wall -Wextra -Werror
// RUN: %cxx -acc=emulate -x c++ %s -I%S/../Inputs -o %t && %t
#include "check.h"
#include <openacc_curand.h>

#define DRAW(generator, out)                                                                       \
  do {                                                                                             \
    generator state;                                                                               \
    curand_init(0x123456789ull + i, i * 1000003ull, i * 77777ull, &state);                         \
    (out)[0] = curand(&state);                                                                     \
    (out)[1] = curand_uniform(&state);                                                             \
    (out)[2] = curand_uniform_double(&state);                                                      \
    (out)[3] = curand_normal(&state);                                                              \
    (out)[4] = curand_normal_double(&state);                                                       \
    (out)[5] = curand_normal(&state);                                                              \
    (out)[6] = curand_log_normal(&state, 1, 0.5f);                                                 \
  } while (0)

static const double want[2][2][7] = {
    {{622695659, 0.558120, 0.936461, 0.126763, 1.453370, 0.118175, 2.201850},
     {1520556594, 0.711197, 0.100764, 1.000898, -1.206748, -0.094498, 4.978484}},
    {{2852340756, 0.402159, 0.798412, 1.003075, 1.352172, -0.225431, 3.322040},
     {3208005604, 0.585968, 0.907097, -1.335654, 1.099986, -0.393193, 1.097931}},
};

int main(void) {
  double got[2][2][7];
#pragma acc parallel loop
  for (int i = 0; i < 2; i++) {
    DRAW(curandState_t, got[i][0]);
    DRAW(curandStatePhilox4_32_10_t, got[i][1]);
  }
  for (int k = 0; k < 28; k++)
    CHECK(fabs(got[k / 14][k / 7 % 2][k % 7] - want[k / 14][k / 7 % 2][k % 7]) < 1e-5);
}
