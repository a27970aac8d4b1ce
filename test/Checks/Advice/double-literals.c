// RUN: %advice %s --report=%t.json 2>&1 | %expect-advice
// RUN: FileCheck %s --check-prefix=JSON < %t.json
#include <math.h>

#define DAMPING 1e-3

// CHECK: literals.c:[[@LINE+13]]: remark: the double literal 0.1 makes this float arithmetic double, which is slower on a GPU; write 0.1f
// CHECK: literals.c:[[@LINE+12]]:12: note: fix-it: replace '0.1' with '0.1f'
// CHECK: literals.c:[[@LINE+11]]:25: note: fix-it: replace '2.' with '2.f'
// CHECK: literals.c:[[@LINE+11]]: remark: the double literal 1e-3
// CHECK: literals.c:[[@LINE-6]]:17: note: fix-it: replace '1e-3' with '1e-3f'
// CHECK: literals.c:[[@LINE+10]]: remark: the double literal M_PI {{.*}} write (float)M_PI
// CHECK: note: fix-it: replace 'M_PI' with '(float)M_PI'
// JSON: "topic": "advice",
// JSON: "fixits": [
// JSON: "column": 12,{{[[:space:]]*}}"length": 3,{{[[:space:]]*}}"text": "0.1f"
void slow(float *x, float *y, int n) {
#pragma acc parallel loop deviceptr(x, y)
  for (int i = 0; i < n; i++) {
    y[i] = 0.1 * x[i] + 2. * y[i];
    x[i] *= DAMPING;
    y[i] = y[i] / M_PI;
  }
}

#pragma acc routine seq
// CHECK: literals.c:[[@LINE+2]]: remark: the double literal 0.3
// CHECK: note: fix-it
float third(float x) { return x * 0.3; }

// Here the literal costs nothing, or double is wanted.
void meant(float *x, double *sums, double scale, int n) {
#pragma acc parallel loop deviceptr(x, sums)
  for (int i = 0; i < n; i++) {
    if (x[i] < 0.5)
      x[i] = 0.1;
    sums[i] += 0.1 * x[i];
    x[i] = 0.1 * scale * x[i];
    x[i] = (double)x[i] * 0.1 - 1.0;
    x[i] = x[i] * 1e-60 * 1e60;
  }
}
