// Polling a queue lets it finish, and the wait routines order queues as the directive does.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int value[1];

static void queue_step(int queue, int digit) {
#pragma acc serial present(value) async(queue)
  value[0] = 10 * value[0] + digit;
#pragma acc update self(value) async(queue)
}

int main(void) {
  CHECK(acc_async_test(9) && acc_async_test_all());
#pragma acc enter data copyin(value)
  queue_step(1, 1);
  while (!acc_async_test(1)) {
  }
  CHECK_EQ(value[0], 1);

  queue_step(1, 2);
  acc_wait_async(1, 2);
  queue_step(2, 3);
  acc_wait_all_async(3);
  queue_step(3, 4);
  while (!acc_async_test_all()) {
  }
  CHECK_EQ(value[0], 1234);

  int queues[3] = {acc_async_sync, 5, acc_async_sync};
  queue_step(5, 5);
  CHECK_EQ(acc_wait_any(3, queues), 1);
  CHECK_EQ(value[0], 12345);
  CHECK_EQ(acc_wait_any(1, queues), -1);

  queue_step(6, 6);
  acc_wait_device(6, 0);
  CHECK(value[0] == 123456 && acc_async_test_device(6, 0) && acc_async_test_all_device(0));

  acc_set_cuda_stream(7, NULL); // CUDA's default stream.
  queue_step(7, 7);
  acc_wait(7);
  CHECK_EQ(value[0], 1234567);
}
