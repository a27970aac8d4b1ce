// One launch a call; the sums arrive in mapped host memory.
#include "device.cuh"

enum { W = 130, SIZE = W * W, BLOCKS = 64 };
static double *coefficients, *temperature, ratio;
static Reduction<2> *sums;

__global__ void residual(const double *__restrict__ c, const double *__restrict__ t,
                         Reduction<2> r) {
  int cell = blockIdx.x * blockDim.x + threadIdx.x,
      p = (1 + cell / (W - 2)) * W + 1 + cell % (W - 2);
  double centre = c[p] * t[p];
  double around = c[SIZE + p] * t[p - 1] + c[2 * SIZE + p] * t[p + 1] + c[3 * SIZE + p] * t[p - W] +
                  c[4 * SIZE + p] * t[p + W];
  double v[2] = {fabs(centre - around - c[5 * SIZE + p]), fabs(centre)};
  r.combine(v, Add());
}

static void step() {
  residual<<<BLOCKS, 256>>>(coefficients, temperature, sums->next());
  auto v = sums->await();
  ratio = v[0] / v[1];
}

int main() {
  coefficients = upload(new_doubles(6 * SIZE, 1), 6 * SIZE);
  temperature = upload(new_doubles(SIZE, 2), SIZE);
  sums = new Reduction<2>(BLOCKS);
  double us = time_us(step, 1500);
  report("residual", us, ratio);
}
