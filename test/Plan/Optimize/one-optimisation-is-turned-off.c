// -gpu=disable:NAME takes one kind of candidate off the list, and leaves the others.
// DEFINE: %{plan} = %translate --dump=plan -gpu=disable:products %s
// RUN: %{plan} | FileCheck %s --check-prefixes=VECTORS,TILES,BINS
// RUN: %{plan} -gpu=disable:vectors | FileCheck %s --check-prefixes=TILES,BINS --implicit-check-not="wide loads"
// RUN: %{plan} -gpu=disable:tiles | FileCheck %s --check-prefixes=VECTORS,BINS --implicit-check-not=Cached
// RUN: %{plan} -gpu=disable:histograms | FileCheck %s --check-prefixes=VECTORS,TILES --implicit-check-not="sums of"
// RUN: %translate --dump=plan %s | grep "Recognised a matrix product"

// VECTORS: with wide loads
void scale(int n, float *restrict y, const float *restrict x) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    y[i] = 2 * x[i];
}

// TILES: Cached references to a,b
void multiply(int n, float *restrict c, const float *restrict a, const float *restrict b) {
#pragma acc parallel loop collapse(2)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[j * n + k] * b[k * n + i];
      c[j * n + i] = sum;
    }
}

// BINS: sums of bins[:{{[0-9]+}}] in shared memory
void count(int n, int *restrict bins) {
#pragma acc parallel loop copy(bins[0:8])
  for (int i = 0; i < n; i++) {
#pragma acc atomic
    bins[i % 8]++;
  }
}
