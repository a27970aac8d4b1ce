// The gangs of a parallel region do not wait for each other between its loops.
// RUN: %verify %s
void races(int n, int steps, double *a, double *b, int *next) {
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i; // expected-note {{it is written here}}
#pragma acc loop
    for (int i = 0; i < n; i++)
      // expected-warning@+1 {{this read of 'a[n - 1 - i]' races with other gangs, which write it in the loop at line 7}}
      b[i] = a[n - 1 - i];
  }
#pragma acc parallel present(a, b, next)
  {
#pragma acc loop gang vector
    for (int i = 0; i < n; i++) {
      a[i] = i; // expected-note {{it is written here}}
    }
#pragma acc loop gang vector
    for (int i = 0; i < n; i++)
      b[i] = a[(i + 1) % n]; // expected-warning {{races with other gangs}}
  }
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 1; i < n - 1; i++)
      b[i] = a[i - 1] + a[i + 1]; // expected-warning {{'a[i - 1]' races with other gangs}}
#pragma acc loop
    for (int i = 1; i < n - 1; i++)
      a[i] = b[i]; // expected-note {{it is written here}}
  }
#pragma acc parallel
  for (int t = 1; t < steps; t++)
#pragma acc loop
    for (int i = 1; i < n; i++)
      // expected-note@+1 {{it is written here}}
      a[t * n + i] = a[(t - 1) * n + i - 1]; // expected-warning {{races with other gangs}}
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i;      // expected-note {{it is written here}}
    b[0] = a[n - 1]; // expected-warning {{races with other gangs}}
  }
  double sum = 0;
#pragma acc parallel copy(sum)
  {
#pragma acc loop reduction(+:sum)
    for (int i = 0; i < n; i++)
      sum += a[i];
#pragma acc loop
    for (int i = 0; i < n; i++)
      b[i] = a[i] / sum; // expected-warning {{'sum' is read before the reduction of the loop at line 50 is complete}}
  }
}

void inOrder(int n, int steps, double *a, double *b, int *next) {
#pragma acc parallel present(a, b, next)
  for (int t = 0; t < steps; t++) {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] += b[i];
#pragma acc loop
    for (int j = 0; j < n; j++)
      b[j] = a[j < n ? j : 0] + a[j % n] + a[n + j];
  }
#pragma acc parallel
  {
#pragma acc loop gang(static:*)
    for (int j = 0; j < steps; j++)
#pragma acc loop vector
      for (int i = 0; i < n; i++)
        a[j * n + i] = i;
#pragma acc loop gang(static:*)
    for (int j = 0; j < steps; j++)
#pragma acc loop vector
      for (int i = 0; i < n; i++)
        b[j * n + i] = a[j * n + n - 1 - i];
  }
#pragma acc parallel loop gang
  for (int j = 0; j < steps; j++) {
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      a[j * n + i] = i;
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      b[j * n + i] = a[j * n + n - 1 - i];
  }
#pragma acc parallel num_gangs(1)
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc loop
    for (int i = 0; i < n; i++)
      b[i] = a[n - 1 - i];
  }
#pragma acc kernels
  {
#pragma acc loop independent
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc loop independent
    for (int i = 0; i < n; i++)
      b[i] = a[n - 1 - i];
  }
#pragma acc parallel
  if (steps > 0) {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i;
  } else {
#pragma acc loop
    for (int i = 0; i < n; i++)
      b[i] = a[n - 1 - i];
  }
  double sum = 0;
#pragma acc parallel copy(sum)
  {
#pragma acc loop reduction(+:sum)
    for (int i = 0; i < n; i++)
      sum += a[i];
#pragma acc loop reduction(+:sum)
    for (int i = 0; i < n; i++)
      sum += b[i];
  }
}

void clearedTooLate(int n, int *bin, int *counts) {
#pragma acc parallel present(bin, counts)
  {
#pragma acc loop
    for (int i = 0; i < 256; i++)
      counts[i] = 0; // expected-note {{it is written here}}
#pragma acc loop
    for (int i = 0; i < n; i++) {
#pragma acc atomic
      counts[bin[i]]++; // expected-warning {{this update of 'counts[bin[i]]' races with other gangs}}
    }
  }
#pragma acc parallel present(bin, counts)
  {
#pragma acc loop
    for (int i = 0; i < 256; i++)
      counts[i] = 0;
#pragma acc loop
    for (int i = 0; i < n; i++) {
#pragma acc atomic
      counts[256 + bin[i]]++;
    }
  }
}
