// RUN: %advice %s 2>&1 | %expect-advice
double sum_of(const double *a, int n) {
  double sum = 0;
  // CHECK: async.c:[[@LINE+1]]: remark: the scalar 'sum' is copied back unless it is present, which blocks the async queue until the host has it; keep it on the device with an enclosing 'data copy(sum)', and use 'update self(sum)' where the host needs it
#pragma acc parallel loop deviceptr(a) reduction(+:sum) async
  for (int i = 0; i < n; i++)
    sum += a[i];
#pragma acc wait
  return sum;
}

void until_small(double *restrict a, int n) {
#pragma acc kernels deviceptr(a) async
  // CHECK: async.c:[[@LINE+1]]: remark: this condition is copied back from the device, so the async region blocks the host until it is known
  while (a[0] > 1)
    for (int i = 0; i < n; i++)
      a[i] /= 2;
}

double kept_on_the_device(const double *a, int n) {
  double sum = 0, other = 0;
#pragma acc data copy(sum)
  {
#pragma acc parallel loop deviceptr(a) reduction(+:sum) async
    for (int i = 0; i < n; i++)
      sum += a[i];
#pragma acc parallel loop deviceptr(a) reduction(+:other) wait
    for (int i = 0; i < n; i++)
      other += a[i];
  }
  return sum + other;
}
