// A failed compile removes its stale output, goes on to the next file, and does not link.
// RUN: rm -rf %t && mkdir -p %t/tmp && cd %t && touch failure-leaves-nothing.o
// RUN: not env TMPDIR=%t/tmp %cc -acc=emulate -c %s %S/Inputs/twice.c
// RUN: not env TMPDIR=%t/tmp %cc -acc=emulate %s %S/Inputs/twice.c 2>&1 | not grep linker
// RUN: find . -type f | FileCheck %s --implicit-check-not=./
// CHECK: ./twice.o

int main(void) {
#pragma acc parallel copy(undeclared)
  {}
}
