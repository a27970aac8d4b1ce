// `p[n]` in a data clause is one element. Where a section was plainly meant, that gets a warning.
// RUN: %verify %s
// RUN: %translate --dump=plan %s -fdiagnostics-parseable-fixits 2>&1 | FileCheck %s
// RUN: %translate --dump=plan %s -gpu=implicitsections -Werror
void clear(int n, double *p) {
  double table[8];
  // CHECK: fix-it:{{.*}}:"0:"
  // expected-warning@+2 {{'p[n]' is one element}}
  // expected-warning@+1 {{'table[8]' is one element}}
#pragma acc data copyout(p[n]) create(table[8])
  for (int i = 0; i < n; i++)
    p[i] = 0;
#pragma acc update self(p[n - 1], table[7])
}

struct Field {
  int count;
  double *value;
};

void field_to_device(struct Field *field) {
  // expected-warning@+1 {{'field->value[field->count]' is one element}}
#pragma acc enter data copyin(field->value[field->count])
}
