// RUN: %verify %s
struct Sums {
  double x, y[2];
};
struct Flags {
  int low : 4, high : 4;
};
union Either {
  int whole;
  float real;
};
extern double unsized[];
const int table[2] = {1, 2};

void sections(int n, double *p) {
  double a[10], m[4][4];
#pragma acc enter data copyin(a[4:6], m[0:n][1:3], p[-1:3])
  // expected-error@+1 {{'a[5:6]' goes outside the 10 elements of its array}}
#pragma acc enter data copyin(a[5:6])
  // expected-error@+1 {{'m[0:n][-1:2]' goes outside the 4 elements of its array}}
#pragma acc update self(m[0:n][-1:2])
  // expected-warning@+1 {{'a[0:11]' goes outside}}
#pragma acc update self(a[0:11]) if(n > 10)
  // expected-error@+1 {{the length of 'p[0:-1]' is negative}}
#pragma acc serial private(p[0:-1])
  ;
  // expected-error@+1 {{the size of 'unsized' is unknown, so it cannot be private}}
#pragma acc serial private(unsized)
  ;
  // expected-error@+1 {{'p' is a device pointer, so 'p[0:n]' cannot be in clause 'copy'}}
#pragma acc data deviceptr(p) copy(p[0:n])
  ;
  // expected-error@+1 {{'table' is a constant, so nothing can be copied to it on the host}}
#pragma acc exit data copyout(table)
#pragma acc wait(-2)
  // expected-error@+1 {{the queue in clause 'wait' must be 0 or more}}
#pragma acc wait(-7)
}

void reductions(double x, _Complex double z, struct Sums s, struct Flags f, union Either u,
                const int fixed, double *p, double **rows) {
#pragma acc parallel reduction(+:z, s) reduction(||:x)
  ;
  // expected-error@+1 {{cannot reduce 's' with '^': the type 'double' has no such reduction}}
#pragma acc parallel reduction(^:s)
  ;
  // expected-error@+1 {{cannot reduce 'z' with 'max'}}
#pragma acc parallel reduction(max:z)
  ;
  // expected-error@+3 {{the type 'struct Flags' has no such reduction}}
  // expected-error@+2 {{the type 'union Either' has no such reduction}}
  // expected-error@+1 {{the type 'double *' has no such reduction}}
#pragma acc parallel reduction(+:f, u, rows[0:2])
  ;
  // expected-error@+1 {{cannot reduce 'fixed' with '+': it is const}}
#pragma acc parallel reduction(+:fixed)
  ;
  // expected-error@+1 {{cannot reduce the pointer 'p'; for its elements, write 'p[0:length]'}}
#pragma acc parallel loop reduction(*:p)
  for (int i = 0; i < 8; i++)
    p[i % 2] *= x;
}
