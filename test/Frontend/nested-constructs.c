// RUN: %verify %s
void f(int n, int *a) {
  // expected-note@+1 2 {{the construct starts here}}
#pragma acc parallel
  {
    // expected-error@+1 {{the 'kernels' directive cannot be inside a 'parallel' construct}}
#pragma acc kernels
    a[0] = 1;
    // expected-error@+1 {{the 'update' directive cannot be inside a 'parallel' construct}}
#pragma acc update self(n)
  }
#pragma acc parallel loop
  while (n--) // expected-error {{the 'parallel loop' directive must be followed by a 'for' loop}}
    a[n] = 0;
}
