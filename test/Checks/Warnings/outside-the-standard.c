// What only nvc accepts gets a warning, and is an error with -acc=strict.
// RUN: %translate -Xclang -verify=lax,expected --dump=plan %s > /dev/null
// RUN: %translate -Xclang -verify=strict,expected -acc=strict --dump=plan %s
#include <stdio.h>

int spellings(int *a, int n) {
  // lax-warning@+2 {{'region' is not an OpenACC directive; it is taken as 'kernels'}}
  // strict-error@+1 {{'region' is not an OpenACC directive}}
#pragma acc region copy(a[0:n])
  a[0] = 1;
  // lax-warning@+2 {{'a[0:n][0:n]' has more subscripts than 'a' has dimensions; it is taken as 'a[0:n * n]'}}
  // strict-error@+1 {{'a[0:n][0:n]' has more subscripts than 'a' has dimensions}}
#pragma acc update self(a[0:n][0:n])
  // expected-error@+1 {{'a[1:n][0:n]' has more subscripts than 'a' has dimensions}}
#pragma acc update self(a[1:n][0:n])
  // lax-warning@+3 {{'region' is not}}
  // lax-error@+2 {{this could be the last index, as in PGI's model, or the length}}
  // strict-error@+1 {{'region' is not}}
#pragma acc region copy(a[1:n - 2])
  a[1] = 1;
  // lax-warning@+3 {{the construct ends, and copies its data back, only after this value has been worked out}}
  // strict-error@+2 {{'return' cannot jump out of the 'data' construct}}
#pragma acc data copy(a[0:n])
  return a[0];
}

void levels(int a[8][8]) {
#pragma acc parallel loop gang vector copy(a)
  for (int i = 0; i < 8; i++)
  // lax-warning@+2 {{a 'gang' loop cannot be inside a 'vector' loop; the compiler chooses the levels}}
  // strict-error@+1 {{a 'gang' loop cannot be inside a 'vector' loop}}
#pragma acc loop gang vector
    for (int j = 0; j < 8; j++) a[i][j] = 0;

#pragma acc parallel loop gang copy(a)
  for (int i = 0; i < 8; i++)
  // lax-warning@+3 {{it runs in order}}
  // strict-error@+2 {{mark it 'seq' to run it in order}}
#pragma acc loop vector
    for (int j = 1; j < 8; j *= 2) a[i][j] = 0;
}

void streams(FILE *log) {
#pragma acc serial deviceptr(log)
  {
    // lax-warning@+2 {{a GPU has no 'stderr', so there this prints to standard output}}
    // strict-error@+1 {{'fprintf' has no device version}}
    fprintf(stderr, "a");
    // expected-error@+1 {{'fprintf' has no device version}}
    fprintf(log, "b");
  }
}
