// -acc=strict warns wherever a program leans on more than the standard.
// RUN: %verify %s -acc=strict
static double scale = 2;

// expected-warning@+1 {{'scale' has no 'declare' directive}}
static double scaled(double x) { return scale * x; }

double leans(int n, double *p) {
  double sum = 0, square;
#pragma acc parallel loop
  // expected-warning@+1 {{'square' is made private to each iteration}}
  for (int i = 0; i < n; i++) {
    square = p[i] * scaled(p[i]); // expected-warning {{the section 'p[:n]' is inferred}}
    sum += square;                // expected-warning {{a reduction on 'sum' is inferred}}
  }
  return sum;
}

double states(int n, double *p) {
  double sum = 0, square;
#pragma acc parallel loop copyin(p[0:n]) private(square) reduction(+:sum)
  for (int i = 0; i < n; i++) {
    square = p[i] * p[i];
    sum += square;
  }
  return sum;
}
