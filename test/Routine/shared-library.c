// A region calls a routine of a shared library, which calls one of another, and they all use the
// libraries' globals.
// DEFINE: %{flags} = -I%S/../Inputs -L. -Wl,-rpath,%t,--as-needed
// DEFINE: %{target} = -acc=emulate
// DEFINE: %{inner} = %cc %{target} %{flags} -DINNER -shared -fPIC %s -o libinner.so
// DEFINE: %{build} = %{inner} && \
// DEFINE:   %cc %{target} %{flags} -DOUTER -shared -fPIC %s -linner -o libouter.so && \
// DEFINE:   %cc %{target} %{flags} %s -louter %t/libinner.so -o program
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{build} && ./program
// REDEFINE: %{target} = -acc=gpu
// RUN: %{build}
// RUN: %if gpu %{ ./program %}
//
// The program holds a copy of the GPU code, so it refuses to run with other code in the library.
// RUN: %{inner} -DSIGN=- && not ./program 2>&1 | FileCheck %s
// CHECK: device_code_of_a_shared_library_has_changed_so_link_again
#include "check.h"

#ifndef SIGN
#define SIGN +
#endif

extern int table[4], undeclared;
#pragma acc declare create(table)
#pragma acc routine seq
int look_up(int i);
#pragma acc routine seq
int doubled(int i);
void fill(void);

#if defined(INNER)
int table[4], undeclared = 1;
int look_up(int i) { return table[i] SIGN undeclared; }
#elif defined(OUTER)
int doubled(int i) { return 2 * look_up(i); }
void fill(void) {
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    table[i] = doubled(i) + 10 * i;
}
#else
int main(void) {
  int out[4];
  fill();
  undeclared = 100;
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    out[i] = doubled(i) + table[i];
  for (int i = 0; i < 4; i++)
    CHECK_EQ(out[i], 3 * (2 + 10 * i) + 200);
}
#endif
