// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

struct Holder {
  int *values;

  void *onDevice() {
    void *plain, *qualified;
#pragma acc host_data use_device(values)
    {
      plain = values;
      qualified = this->values;
    }
    return plain == qualified ? plain : nullptr;
  }
};

int main() {
  int array[8] = {}, absent[2];
  Holder holder{array}, *through = &holder;
#pragma acc data copyin(array)
  {
    void *device = acc_deviceptr(array);
    CHECK(holder.onDevice() == device);
#pragma acc host_data use_device(array, through->values)
    {
      CHECK(array == device && through->values == device);
      CHECK_EQ(sizeof array, 8 * sizeof(int));
    }
#pragma acc host_data use_device(array) if (false)
    CHECK(array != device);
    int *host = absent;
#pragma acc host_data use_device(absent) if_present
    CHECK(absent == host);
  }
}
