// GANGWAY_ACC_FILL gives new device memory a value, also where a block is used again.
// RUN: %cc -acc=emulate %s -o %t
// RUN: env GANGWAY_ACC_FILL=zero %t | FileCheck %s --check-prefix=ZERO
// RUN: env NVCOMPILER_ACC_FILL=NaN %t | FileCheck %s --check-prefix=NAN
// RUN: env GANGWAY_ACC_FILL=ones %t 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: env GANGWAY_ACC_FILL=zero GANGWAY_ACC_CHECK=1 not %t 2>&1 | FileCheck %s --check-prefix=STILL
// RUN: %cc -acc=gpu -gpu=cc90 %s -o %t.mock
// RUN: %mock GANGWAY_ACC_FILL=nan %t.mock | FileCheck %s --check-prefix=NAN
// RUN: %cc -acc=gpu %s -o %t.gpu
// RUN: %if gpu %{ env GANGWAY_ACC_FILL=nan %t.gpu | FileCheck %s --check-prefix=NAN %}
// ZERO-COUNT-2: 0 0 0 7
// NAN-COUNT-2: nan -nan -1 7
// BAD: ignoring GANGWAY_ACC_FILL=ones: expected zero or nan
// STILL: error: the host reads {{.*}} never written
#include <openacc.h>
#include <stdio.h>

int main(void) {
  for (int round = 0; round < 2; round++) {
    double wide[100] = {1};
    float narrow[100] = {1};
    int count = 1, given[1] = {7};
    int *block = acc_malloc(sizeof count);
    acc_memcpy_from_device(&count, block, sizeof count);
    acc_free(block);
#pragma acc data copyout(wide, narrow) copy(given)
    {
    }
    printf("%g %g %d %d\n", wide[0], narrow[99], count, given[0]);
#pragma acc data copyin(wide, narrow)
#pragma acc serial
    wide[0] = narrow[99] = 3;
  }
}
