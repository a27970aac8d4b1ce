// RUN: %verify %s
void f(int n, int *p, int m[4][4]) {
  // expected-error@+1 {{unknown OpenACC directive 'paralel'; did you mean 'parallel'?}}
#pragma acc paralel loop
  // expected-error@+1 {{unknown OpenACC directive 'enter'; did you mean 'enter data'?}}
#pragma acc enter copyin(n)
  // expected-error@+1 {{expected the name of an OpenACC directive}}
#pragma acc
  // expected-error@+1 {{unknown clause 'reducton'; did you mean 'reduction'?}}
#pragma acc parallel reducton(+ : n)
  // expected-error@+1 {{unknown clause 'lop'; did you mean 'loop'?}}
#pragma acc kernels lop
  // expected-error@+1 {{clause 'num_gangs' is not allowed on the 'serial' directive}}
#pragma acc serial num_gangs(2)
  // expected-error@+1 {{expected '(' after 'copy'}}
#pragma acc data copy
  // expected-error@+1 {{expected a variable}}
#pragma acc data copy()
  // expected-error@+1 {{expected ')'}}
#pragma acc data copy(n
  // expected-error@+1 {{expected ']'}}
#pragma acc data copy(p[0 : n : 2])
  // expected-error@+1 {{cannot name a member of each element of a section}}
#pragma acc data copy(p[0 : n].x)
  // expected-error@+1 {{clause 'copyin' has no modifier 'readonyl'; did you mean 'readonly'?}}
#pragma acc data copyin(readonyl : n)
  // expected-error@+1 {{clause 'seq' takes no argument}}
#pragma acc loop seq(2)
  // expected-error@+1 {{clause 'vector' has no argument 'num'}}
#pragma acc loop vector(num : 2)
  // expected-error@+1 {{clause 'gang' has more than one 'num' argument}}
#pragma acc loop gang(2, num : 3)
  // expected-error@+1 {{expected a reduction operator}}
#pragma acc loop reduction(/ : n)
  // expected-error@+1 {{expected 'none' or 'present'}}
#pragma acc parallel default(shared)
  // expected-error@+1 {{expected an expression}}
#pragma acc wait async()
  // expected-error@+1 {{use of undeclared identifier 'length'}}
#pragma acc update self(p[0 : length])
}
