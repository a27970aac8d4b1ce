// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | %expect-findings
#include <openacc.h>
enum { N = 3000 };
static int now[N], saved[N];

static void save(int queue, int count) {
#pragma acc parallel loop present(now, saved) async(queue)
  for (int i = 0; i < count; i++)
    saved[i] = now[i];
}

static void add(int queue, int first, int amount) {
#pragma acc parallel loop present(now) async(queue)
  for (int i = first; i < N; i++)
    now[i] += amount;
}

int main(void) {
#pragma acc enter data copyin(now, saved)
  save(1, N);
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    // CHECK: read.c:[[@LINE+2]]: error: kernel main_{{[0-9]+}}_gpu overwrites byte {{[0-9]+}} of 'now', which unfinished async work on another queue reads
    // CHECK: read.c:7: note: that work was started here; add 'wait(1)'
    now[i] = -1;
#pragma acc wait

  // A later read on the same queue as the write does not hide the first.
  save(1, N);
#pragma acc update self(now) async(2)
#pragma acc serial async(2)
  // CHECK: read.c:[[@LINE+2]]: error: {{.*}} overwrites byte 8 of 'now', {{.*}} reads
  // CHECK: read.c:7: note: {{.*}} 'wait(1)'
  now[2] = 5;
#pragma acc wait

#pragma acc update self(now) async(3)
#pragma acc serial
  // CHECK: read.c:[[@LINE+2]]: error: {{.*}} overwrites byte 12 of 'now', {{.*}} reads
  // CHECK: read.c:[[@LINE-3]]: note: {{.*}} 'wait(3)'
  now[3] = 6;
#pragma acc wait
#pragma acc update self(now)

  save(1, N);
  now[N - 1] = 7;
  // CHECK: read.c:[[@LINE+2]]: error: this overwrites 'now', which unfinished async work on another queue reads
  // CHECK: read.c:7: note: {{.*}} 'wait(1)'
#pragma acc update device(now)
#pragma acc serial
  // CHECK: read.c:[[@LINE+2]]: error: {{.*}} overwrites byte 0 of 'saved', {{.*}} writes
  // CHECK: read.c:7: note: {{.*}} 'wait(1)'
  saved[0] = 8;
#pragma acc wait

  save(1, N);
  // CHECK: error: this overwrites 'now', which unfinished async work on another queue reads
  // CHECK: read.c:7: note: {{.*}} 'wait(1)'
  acc_memcpy_to_device(acc_deviceptr(now), &(int){9}, sizeof(int));
#pragma acc wait

  // The same values, other bytes, the same queue and a wait are all in order.
#pragma acc update self(now)
  save(1, N / 2);
#pragma acc update device(now)
  add(2, 0, 0);
  add(2, N / 2, 1);
#pragma acc wait(2) async(1)
  add(1, 0, 1);
  save(1, N);
#pragma acc wait(1) async(2)
  save(1, 1);
  add(2, 1, 1);
#pragma acc wait
  add(3, 0, 1);
#pragma acc wait
}
