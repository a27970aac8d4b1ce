#include <cstdio>
#include <openacc.h>

#if defined(__NVCOMPILER) != defined(FOR_NVC)
#error CMake and the preprocessor disagree about the compiler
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
