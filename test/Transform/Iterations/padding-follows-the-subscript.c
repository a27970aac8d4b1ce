// A warp starts on a line of memory, which the subscript decides and not the counter alone.
// RUN: %translate %s -o %t && FileCheck %s < %t/padding-follows-the-subscript.cu
void smooth(int n, double *restrict out, const double *restrict in) {
  // CHECK: {{1ul :}}
#pragma acc parallel loop collapse(2) present(out[0:n * n], in[0:n * n])
  for (int j = 1; j < n - 1; j++)
    for (int i = 2; i < n; i++)
      out[j * n + i - 1] = in[(j - 1) * n + i - 1] + in[(j + 1) * n + i - 1];
}
