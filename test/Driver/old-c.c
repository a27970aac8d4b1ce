// nvc only warns about these, and old programs are full of them. NOLINTFILE
// RUN: %cc -acc=host -fsyntax-only -Xclang -verify %s
// RUN: %cc -fsyntax-only -Xclang -verify %s
// RUN: not %cc -fsyntax-only -Werror %s
// RUN: not %cc -fsyntax-only -Werror=implicit-function-declaration %s

count(int *p) { // expected-warning {{type specifier missing}}
  float *q = p; // expected-warning {{incompatible pointer types}}
  return undeclared(q); // expected-warning {{call to undeclared function}}
}
