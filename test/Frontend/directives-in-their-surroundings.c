// RUN: %verify %s
double global[4];

double reductions(int n, double x) {
  int i;
  // expected-error@+1 {{cannot reduce 'i', which counts the loop}}
#pragma acc parallel loop reduction(+:i)
  for (i = 0; i < n; i++)
    ;
  // expected-note@+1 {{the outer reduction is here}}
#pragma acc parallel loop reduction(+:x)
  for (i = 0; i < n; i++)
    // expected-error@+1 {{'x' is reduced with '*' inside a reduction with '+'}}
#pragma acc loop reduction(*:x)
    for (int j = 0; j < n; j++)
      x *= 2;
  return x;
}

void declares(void) {
  int a[4], b[4];
  // expected-note@+1 {{the earlier clause is here}}
#pragma acc declare create(a, b)
  // expected-error@+1 {{'a' is already declared with clause 'create'}}
#pragma acc declare copy(a)
  // expected-warning@+1 {{'global' is not declared in this function}}
#pragma acc declare copy(global)
  {
    int b[4];
#pragma acc declare create(b)
  }
}

int lost_results(int n, double *p, int *kept) {
  int count = 0, scratch = 0;
  // expected-note@+1 {{the clause is here}}
#pragma acc parallel loop copyin(readonly: p[0:n])
  for (int i = 0; i < n; i++)
    p[i] = 0; // expected-warning {{this assigns to 'p', which is 'readonly'}}
#pragma acc parallel loop copy(kept[0:n])
  for (int i = 0; i < n; i++) { // expected-warning {{'count' carries a value between the iterations}}
    if (p[i] > 0)
      scratch = i;
    if (p[i] > 1)
      kept[count++] = scratch;
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
#pragma acc atomic
    p[0] += p[0] * p[i]; // expected-warning {{this second use of the location is not part}}
  return count;
}
