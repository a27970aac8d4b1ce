// exit data detaches a pointer only if it also takes a dynamic count from the pointer's target, and
// attaching a null pointer makes the device's null (OpenACC 3.4, section 2.7).
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

struct Field {
  int *values;
};

static int is_null_on_device(struct Field *field) {
  int is_null = 0;
#pragma acc serial present(field[0:1]) copyout(is_null)
  is_null = field->values == NULL;
  return is_null;
}

static void fill(struct Field *field, int value) {
#pragma acc parallel loop present(field[0:1])
  for (int i = 0; i < 4; i++)
    field->values[i] = value;
}

int main(void) {
  int cells[8] = {0}, *rows[2] = {cells, cells + 4};
  struct Field field = {cells};
#pragma acc data copyin(field) copy(field.values[0:4])
  {
#pragma acc exit data copyout(field.values[0:4]) finalize
    fill(&field, 1);
#pragma acc enter data copyin(field.values[0:4])
#pragma acc exit data delete(field.values[0:4])
#pragma acc exit data delete(field.values[0:4])
    fill(&field, 2);
  }
  CHECK_EQ(cells[3], 2);

#pragma acc data copy(rows[0:2][0:4])
  {
#pragma acc exit data delete(rows[0:2][0:4])
#pragma acc serial present(rows)
    rows[1][3] = 3;
  }
  CHECK_EQ(cells[7], 3);

#pragma acc enter data copyin(field, field.values[0:4])
  field.values = NULL;
  acc_attach((void **)&field.values);
  CHECK(is_null_on_device(&field));
  field.values = cells;
#pragma acc enter data attach(field.values)
  CHECK(!is_null_on_device(&field));
  field.values = NULL;
#pragma acc data copyin(field.values[0:4])
  CHECK(is_null_on_device(&field));
#pragma acc enter data copyin(field.values[0:0])
  field.values = (int *)acc_malloc(16);
#pragma acc update device(field)
  CHECK(!is_null_on_device(&field));
#pragma acc exit data delete(field, cells[0:4])
}
