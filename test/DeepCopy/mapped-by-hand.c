// What a program maps and attaches by hand stays as it has set it, and regions move nothing more.
// RUN: %check-run %s
// RUN: env NVCOMPILER_ACC_NOTIFY=2 %t.emulate 2>&1 | FileCheck %s
#include "check.h"
#include <openacc.h>

enum { N = 32 };

struct Field {
  int *values, *optional;
  int flag;
};

static void add(struct Field *field) {
#pragma acc parallel loop present(field)
  for (int i = 0; i < N; i++)
    field->values[i] += field->flag % 2 ? field->optional[i] : 1;
}

static void addRows(int **rows) {
#pragma acc parallel loop collapse(2) default(present)
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      rows[i][j]++;
}

static void attached(void) {
  static int first[N], second[N], optional[N], block[N][N];
  int *rows[N];
  for (int i = 0; i < N; i++)
    rows[i] = block[i];
  struct Field field = {first, optional, 0};
#pragma acc data copyin(field) copy(field.values[0:N], rows[0:N][0:N])
  {
    // The host's pointer changes, but the device's stays attached to the first array.
    field.values = second;
    // CHECK: regions begin
    // CHECK-NEXT: regions end
    fputs("regions begin\n", stderr);
    for (int step = 0; step < 3; step++) {
      add(&field);
      addRows(rows);
    }
    fputs("regions end\n", stderr);
    field.values = first;
  }
  CHECK(first[N - 1] == 3 && second[N - 1] == 0 && block[N - 1][N - 1] == 3);
}

static void setOnDevice(void) {
  static int host[N], result[N];
  struct Field field = {host, NULL, 0};
  int *device = acc_malloc(sizeof host);
  acc_memcpy_to_device(device, host, sizeof host);
#pragma acc data copyin(field)
  {
    acc_memcpy_to_device(acc_deviceptr(&field.values), (void *)&device, sizeof device);
    add(&field);
    add(&field);
  }
  acc_memcpy_from_device(result, device, sizeof result);
  CHECK(host[0] == 0 && result[0] == 2);
}

// Nothing attaches a pointer whose target is mapped first, so the first region does.
static void targetFirst(void) {
  static int first[N], second[N];
  struct Field field = {first, NULL, 0};
#pragma acc enter data copyin(first, second)
#pragma acc enter data copyin(field)
  add(&field);
  // CHECK: linked begin
  // CHECK-NEXT: linked end
  fputs("linked begin\n", stderr);
  add(&field);
  fputs("linked end\n", stderr);
  field.values = second;
  add(&field);
#pragma acc exit data copyout(first, second)
  add(&field);
#pragma acc exit data copyout(field)
  CHECK(first[0] == 2 && second[0] == 2 && field.values == second);
}

// The region's own clause attaches the pointer, so nothing is read back to decide about it.
static void attachedByRegion(void) {
  static int values[N];
  struct Field field = {values, NULL, 0};
#pragma acc data copyin(field)
  {
    // CHECK: clause begin
    // CHECK-NOT: download {{.*}}(runtime
    // CHECK: clause end
    fputs("clause begin\n", stderr);
#pragma acc parallel loop copy(field.values[0:N])
    for (int i = 0; i < N; i++)
      field.values[i] = i;
    fputs("clause end\n", stderr);
  }
  CHECK_EQ(values[N - 1], N - 1);
}

static void swappedOnDevice(void) {
  static int first[N], second[N];
  struct Field field = {first, second, 1};
#pragma acc data copy(first, second)
#pragma acc data copy(field)
  {
    second[0] = 7;
#pragma acc update device(second)
    add(&field);
#pragma acc serial present(field)
    {
      int *former = field.values;
      field.values = field.optional;
      field.optional = former;
    }
    add(&field);
  }
  CHECK(first[0] == 7 && second[0] == 14 && field.values == second && field.optional == first);
}

static void onlySomeRows(void) {
  static int block[N][N];
  int *rows[N];
  for (int i = 0; i < N; i++)
    rows[i] = block[i];
#pragma acc data copyin(rows) copy(rows[3][0:N])
  addRows(rows);
  CHECK(block[2][0] == 1 && block[3][0] == 1 && block[N - 1][N - 1] == 1);
}

int main(void) {
  attached();
  setOnDevice();
  targetFirst();
  attachedByRegion();
  swappedOnDevice();
  onlySomeRows();
}
