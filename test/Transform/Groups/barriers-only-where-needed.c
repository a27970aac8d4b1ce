// RUN: %translate -gpu=exactsizes %s -o %t
// RUN: FileCheck %s --input-file=%t/barriers-only-where-needed.cu

// CHECK-LABEL: void {{.*}}apart_{{[0-9]+}}_gpu(
// CHECK-NOT: __syncthreads
// CHECK: if (threadIdx.x == 0)
// CHECK-NOT: __syncthreads
void apart(int n, double *restrict a, const double *restrict scale, int *restrict done) {
#pragma acc parallel loop gang vector_length(128) present(a[0:n * n], scale[0:n], done[0:n])
  for (int j = 0; j < n; j++) {
    double factor = scale[j];
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      a[j * n + i] *= factor;
    done[j] = 1;
  }
}

// CHECK-LABEL: void {{.*}}in_place_{{[0-9]+}}_gpu(
// CHECK: double pivot =
// CHECK: __syncthreads();
// CHECK: / pivot
void in_place(int n, double *restrict a) {
#pragma acc parallel loop gang vector_length(128) present(a[0:n * n])
  for (int j = 0; j < n; j++) {
    double pivot = a[j * n + j];
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      a[j * n + i] /= pivot;
  }
}
