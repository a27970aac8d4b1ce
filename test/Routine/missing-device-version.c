// A routine that no file compiled for the device is a link error that names it and its caller.
// RUN: %cc -c %S/Inputs/library.c -o %t.o
// RUN: not %cc -acc=gpu %s %t.o -o %t 2>&1 | FileCheck %s
// RUN: not %cc -acc=emulate %s %t.o -o %t 2>&1 | FileCheck %s
// CHECK-DAG: shifted
// CHECK-DAG: calling_function

#pragma acc routine seq
int shifted(int i);

static int calling_function(void) {
  int result;
#pragma acc serial copyout(result)
  result = shifted(1);
  return result;
}

int main(void) { return calling_function(); }
