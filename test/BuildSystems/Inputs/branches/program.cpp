#include <cstdio>
#include <openacc.h>

#ifdef __NVCOMPILER
#error only the probe of CMake may see this macro
#endif

int main() {
  int on_host = 1;
#pragma acc serial copy(on_host)
  on_host = acc_on_device(acc_device_host);
  std::printf("%s, ", on_host ? "host" : "device");
#ifdef FOR_NVC
  std::puts("branch for nvc");
#else
  std::puts("any compiler");
#endif
}
