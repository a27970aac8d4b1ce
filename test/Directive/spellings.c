// RUN: %translate --dump=directives %s -o %t | FileCheck %s
#define WIDTH (4 * 8)
#define ACC(...) _Pragma(#__VA_ARGS__)

void f(int n, float *a, float **rows, float sum) {
  // CHECK: spellings.c:[[@LINE+1]]: data copy(a[0:n]) copyin(alwaysin: rows[2:1][0:n])
#pragma acc data pcopy(a[ : n], ), present_or_copyin(always : rows[2 : 1][ : n])
  {
    // CHECK: parallel loop seq reduction(+: sum) vector_length((4 * 8)){{$}}
#pragma acc parallel loop seq independent reduction(- : sum) vector_length(WIDTH)
    for (int i = 0; i < n; i++)
      sum -= a[i];
    // CHECK: kernels loop gang vector(length: 256){{$}}
#pragma acc kernels loop gang vector(32) dtype(*) worker device_type(nvidia) vector(256)
    for (int i = 0; i < n; i++)
      a[i] = 0;
  }
  // CHECK: update host(a[n ? 1 : 0:2])
#pragma acc update self(a[n ? 1 : 0 : 2])
  // CHECK: wait(devnum: 0, 1, n) async{{$}}
  ACC(acc wait(devnum : 0 : queues : 1, n) async)
}
