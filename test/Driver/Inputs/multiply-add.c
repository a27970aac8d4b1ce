void multiply_add(float *a, float b, float c, int n) {
#pragma acc parallel loop copy(a[0 : n])
  for (int i = 0; i < n; i++)
    a[i] = (a[i] * b + c) / b;
}
