// RUN: %verify %s
static void clear(int n, double *p) {
#pragma acc loop vector
  for (int i = 0; i < n; i++)
    p[i] = 0;
}

void idle_loops(int n, double *p) {
#pragma acc parallel
  clear(n, p);
  // expected-warning@+1 {{is in no compute construct or routine, so the loop runs on the host}}
#pragma acc loop gang
  for (int i = 0; i < n; i++)
#pragma acc loop vector
    for (int j = 0; j < n; j++)
      p[i * n + j] = 0;
}
