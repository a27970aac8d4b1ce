// Stated levels are only widened or flattened where the program cannot tell.
// RUN: %translate -gpu=exactsizes --dump=plan %s | FileCheck %s

// CHECK-LABEL: parallel in flattened
void flattened(int n, double *a) {
#pragma acc parallel loop gang present(a[0:n * n])
  // CHECK: [[@LINE+1]]: #pragma acc loop gang, vector(256) collapse(2)
  for (int j = 0; j < n; j++)
#pragma acc loop vector
    // CHECK: [[@LINE+1]]: #pragma acc loop vector(256) /* blockIdx.x threadIdx.x collapsed */
    for (int i = 0; i < n; i++)
      a[j * n + i] = 0;
}

// CHECK-LABEL: parallel in sized
void sized(int n, double *a) {
#pragma acc parallel loop gang num_gangs(7) vector_length(64) present(a[0:n * n])
  // CHECK: [[@LINE+1]]: #pragma acc loop gang(7) /* blockIdx.x */
  for (int j = 0; j < n; j++)
#pragma acc loop vector
    // CHECK: [[@LINE+1]]: #pragma acc loop vector(64) /* threadIdx.x */
    for (int i = 0; i < n; i++)
      a[j * n + i] = 0;
}

// CHECK-LABEL: parallel in counts_its_iterations
void counts_its_iterations(int n, int *a) {
  int seen = 0;
#pragma acc parallel loop gang firstprivate(seen) present(a[0:n])
  // CHECK: [[@LINE+1]]: #pragma acc loop gang /* blockIdx.x */
  for (int i = 0; i < n; i++)
    a[i] = seen++;
}
