// A parameter's declared length is worked out again at the directive, so a change to it is named.
// RUN: %verify %s

void shrinks(int n, double a[n]) {
  n /= 2;
  // expected-warning@+1 {{the length of 'a' is taken from the value that 'n' has here}}
#pragma acc enter data copyin(a)
#pragma acc enter data copyin(a[0:2 * n])
}

void keeps(int n, double a[n + 1]) {
#pragma acc parallel loop copy(a) firstprivate(n)
  for (int i = 0; i <= n; i++)
    a[i] = n;
#pragma acc enter data copyin(a, n)
}
