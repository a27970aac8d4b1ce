// An error callback may exit on whichever thread meets the error, while another holds the device.
// A destructor's directive then ends the process, with the callback's status.
// RUN: %cxx -acc=gpu -gpu=cc90 %s -o %t
// RUN: %mock GANGWAY_ACC_COPY_THREADS=4 %t | FileCheck %s
// CHECK: callback
// CHECK-NEXT: destructor
// CHECK-NOT: {{.}}
#include <cstdio>
#include <cstdlib>
#include <openacc.h>
#include <sys/mman.h>

struct Table {
  int cells[4] = {};

  ~Table() {
    std::puts("destructor");
#pragma acc exit data delete(cells)
    std::puts("went on");
  }
};

int main() {
  constexpr long n = 32 << 20;
  auto *a = static_cast<char *>(mmap(nullptr, n, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(a + n - 8192, 4096, PROT_NONE);
  acc_init(acc_device_nvidia);
  static Table table;
  acc_set_error_routine([](char *) {
    std::puts("callback");
    std::exit(0);
  });
#pragma acc enter data copyin(a[0:n])
  return 2;
}
