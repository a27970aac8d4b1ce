// RUN: %verify %s
void run(int *a, int n) {
#pragma acc parallel copy(a[0 : n])
  {
    // expected-error@+1 {{cannot be in device code}}
#pragma acc update self(a[0 : n])
    // expected-error@+1 {{must be followed by a for loop}}
#pragma acc loop
    while (n--)
      a[n] = 0;
    // expected-error@+1 {{the number of loops to collapse must be a constant}}
#pragma acc loop collapse(n)
    for (int i = 0; i < 4; i++)
      a[i] = i;
    // expected-error@+1 {{its length is unknown}}
#pragma acc loop private(a[1 : ])
    for (int i = 0; i < 4; i++)
      a[1] = i;
  }
}
