// Code that Clang has refused is not lowered, wherever device code reaches it.
// RUN: %verify %s
struct Cell {
  int size;
  Cell() : size(sizeof(missing)) {} // expected-error {{use of undeclared identifier 'missing'}}
};

#pragma acc routine seq
int exported(int *p) {
  return p[unknown(1)] + 1; // expected-error {{use of undeclared identifier 'unknown'}}
}

void f(int *p) {
#pragma acc serial copy(p[0:1])
  p[0] = Cell().size + exported(p);
}
