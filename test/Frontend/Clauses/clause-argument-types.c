// RUN: %verify %s
struct Pair {
  int first : 4, second;
};
struct Opaque;
extern int unsized[];

void f(int n, int *p, double x, struct Pair s, struct Opaque *o) {
  // expected-error@+1 {{the argument of clause 'async' must be an integer, but 'x' has type 'double'}}
#pragma acc wait async(x)
  // expected-error@+1 {{clause 'if' needs a condition, but 's' has type 'struct Pair'}}
#pragma acc wait if (s)
  // expected-error@+1 {{a bound of 'p[0 : x]' must be an integer}}
#pragma acc update self(p[0 : x])
  // expected-error@+1 {{the length of 'p[0 : -1]' is negative}}
#pragma acc update self(p[0 : -1])
  // expected-error@+1 {{the extent of 'p' is unknown, so 'p[1 : ]' needs a length}}
#pragma acc update self(p[1 : ])
  // expected-error@+1 {{has more subscripts than 'p' has dimensions}}
#pragma acc update self(p[0 : n][1 : n])
  // expected-error@+1 {{'n' is not an array or a pointer}}
#pragma acc update self(n[0 : 2])
  // expected-error@+1 {{the bit-field 's.first' cannot be in a data clause}}
#pragma acc update self(s.first)
  // expected-error@+1 {{'n + 1' is not a variable}}
#pragma acc update self(n + 1)
  // expected-error@+1 {{the size of 'unsized' is unknown; write 'unsized[0:length]'}}
#pragma acc update self(unsized)
  // expected-error@+1 {{the elements of 'o' have no known size}}
#pragma acc update self(o[0 : 1])
  // expected-error@+1 {{'n' in clause 'attach' must be a pointer}}
#pragma acc enter data attach(n)
  // expected-error@+1 {{the argument of clause 'num_gangs' must be positive}}
#pragma acc parallel num_gangs(0)
  {
  }
  // expected-error@+1 {{'n' is already in a 'private' clause of this directive}}
#pragma acc parallel private(n) reduction(+ : n)
  {
  }
}
