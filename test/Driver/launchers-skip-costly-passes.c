// The program's own functions get every pass of the optimiser, and launchers a short list.
// RUN: %cc -acc=gpu -gpu=cc90 -O3 -Xclang -fdebug-pass-manager -c %s -o %t.o 2> %t.c.log
// RUN: %cxx -acc=gpu -gpu=cc90 -O3 -Xclang -fdebug-pass-manager -x c++ -c %s -o %t.o 2> %t.cpp.log
// RUN: FileCheck %s --implicit-check-not="Running pass: GVNPass on {{.*}}gangway_clear" < %t.c.log
// RUN: FileCheck %s --implicit-check-not="Running pass: GVNPass on {{.*}}gangway_clear" < %t.cpp.log
// CHECK: Running pass: InstCombinePass on {{.*}}gangway_clear
// CHECK: Running pass: GVNPass on {{(_Z5)?}}clear
void clear(int n, double *a) {
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    a[i] = 0;
}
