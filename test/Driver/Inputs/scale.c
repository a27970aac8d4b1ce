// The smallest program with a kernel. It prints where the kernel ran.
#include <openacc.h>
#include <stdio.h>

int main(void) {
  float a[64];
  int on_host = 0;
#pragma acc parallel loop copyout(a) reduction(| : on_host)
  for (int i = 0; i < 64; i++) {
    a[i] = 2.0F * (float)i;
    on_host |= acc_on_device(acc_device_host);
  }
  printf("%g on the %s\n", a[21], on_host ? "host" : "device");
  return 0;
}
