// RUN: %verify %s
int count;
// expected-error@+1 {{the 'update' directive must be inside a function}}
#pragma acc update self(count)

void f(int n) {
  if (n)
  // expected-error@+1 {{the 'wait' directive cannot be the whole body of a statement}}
#pragma acc wait
    count++;
  if (n) {
#pragma acc wait
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
  // expected-warning@+1 {{the 'cache' directive has no effect outside the braces of a loop}}
#pragma acc cache(count)
  {
  }
}
