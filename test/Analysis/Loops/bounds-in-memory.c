// A bound or an offset that is loaded from memory is fixed only if the loop cannot write it.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
struct List {
  int count, start;
  int items[1000];
};

void members(struct List *list) {
#pragma acc kernels copy(list[0 : 1])
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < list->count; ++i)
    list->items[list->start + i] = i;
}

void elements(int *a) {
#pragma acc kernels copy(a[0 : 1000])
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 1; i < 1000; ++i)
    a[i] = a[0];
#pragma acc kernels copy(a[0 : 1000])
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'a[500]'
  for (int i = 1; i < a[500]; ++i)
    a[i] = 0;
}
