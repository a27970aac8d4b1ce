// What the program learns about its device, and where its code runs.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>
#include <string.h>

int main(void) {
  CHECK_EQ(_OPENACC, 202506);
  CHECK_EQ(acc_get_device_type(), acc_device_nvidia);
  CHECK(acc_get_num_devices(acc_device_nvidia) >= 1);
  CHECK_EQ(acc_get_num_devices(acc_device_not_host), acc_get_num_devices(acc_device_nvidia));
  CHECK_EQ(acc_get_num_devices(acc_device_host), 1);
  CHECK_EQ(acc_get_device_num(acc_device_nvidia), 0);
  CHECK(strlen(acc_get_property_string(0, acc_device_nvidia, acc_property_name)) > 0);
  CHECK(strlen(acc_get_property_string(0, acc_device_nvidia, acc_property_vendor)) > 0);
  CHECK(!acc_get_property_string(0, acc_device_nvidia, acc_property_memory));
  CHECK_EQ(acc_get_property(0, acc_device_nvidia, acc_property_name), 0);
  CHECK(acc_get_property(0, acc_device_host, acc_property_memory) > 0);
  CHECK(!acc_get_property_string(1, acc_device_host, acc_property_name));
  CHECK(acc_on_device(acc_device_host) && !acc_on_device(acc_device_not_host));

  acc_device_t types[3] = {acc_device_host, acc_device_not_host, acc_device_nvidia};
  int answers[3];
#pragma acc parallel loop
  for (int i = 0; i < 3; i++)
    answers[i] = acc_on_device(types[i]);
  CHECK(!answers[0] && answers[1] && answers[2]);
}
