// _Float16 is stored in two bytes, and is rounded where the host rounds it.
// RUN: %check-run %s -Mnofma
// RUN: %cc -acc=multicore -Mnofma %s -I%S/../Inputs -o %t && %t
#include "check.h"

enum { N = 300, FORMS = 12 };
struct pair {
  char tag;
  _Float16 low, high;
};
static const _Float16 weights[3] = {0.1, -2.5, 1e-6};
static _Float16 offset = 0.3;

static _Float16 blend(_Float16 a, _Float16 b) { return a * b + offset; }

static void forms(int i, _Float16 x, _Float16 scale, _Float16 *out) {
  _Float16 t = x;
  struct pair p = {1, x, i};
  out[0] = x * scale + x / 3;
  out[1] = (_Float16)(x * scale) - x;
  out[2] = 1.0 / (i + 3);
  t += 0.37;
  t *= scale;
  out[3] = t++;
  out[4] = --t;
  out[5] = blend(x, weights[i % 3]);
  out[6] = -(x * x) + p.high;
  out[7] = x * scale == out[1] + x ? p.low : (_Float16)7;
  out[8] = (int)(x * scale);
  out[9] = 2049 + i;
  t = 2048;
  t += 1;
  out[10] = t - 2048;
  out[11] = (float)(x + scale) * 1000;
}

int main(void) {
  _Float16 x[N], y[N], got[N][FORMS], want[FORMS], scale = 1.7;
  for (int i = 0; i < N; i++)
    x[i] = i * 0.173;
#pragma acc parallel loop copyin(x) copyout(got)
  for (int i = 0; i < N; i++)
    forms(i, x[i], scale, got[i]);
#pragma acc kernels
  for (int i = 0; i < N; i++)
    y[i] = scale * x[i];
  for (int i = 0; i < N; i++) {
    forms(i, x[i], scale, want);
    for (int k = 0; k < FORMS; k++)
      CHECK_EQ(got[i][k], want[k]);
    CHECK_EQ(y[i], (_Float16)(scale * x[i]));
  }

  _Float16 sum = 1, inferred = 2, most = 0, count = 0;
#pragma acc parallel loop reduction(+:sum) reduction(max:most) copy(count)
  for (int i = 0; i < N; i++) {
    sum = sum + i % 2;
    most = x[i] > most ? x[i] : most;
#pragma acc atomic
    count += 2;
  }
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    inferred += i % 3;
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    inferred = inferred + 1;
  CHECK_EQ(sum, 151);
  CHECK_EQ(inferred, 602);
  CHECK_EQ(most, x[N - 1]);
  CHECK_EQ(count, 600);
}
