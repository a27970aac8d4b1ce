// The driver shuts down in an exit handler that it registers when it starts. Objects that were
// constructed before that can still launch and download in their destructors, whether the runtime
// is a shared library or not, and the executable's go before a library's.
// RUN: %cxx -acc=gpu -gpu=cc90 -fPIC -c %s -o %t.o
// RUN: %cxx -acc=gpu -gpu=cc90 -fPIC -shared -DLIBRARY %s -o %t.so
// RUN: %cxx -acc=gpu %t.o -o %t.static && %mock %t.static | FileCheck %s
// RUN: %cxx -acc=gpu -shared-libgangway -no-pie %t.o -Wl,--no-as-needed %t.so -o %t.shared
// RUN: %mock %t.shared | FileCheck %s --check-prefixes=CHECK,LIBRARY
// CHECK: main
// CHECK-NEXT: executable
// LIBRARY-NEXT: library
#include <cstdio>

namespace {

void work(const char *name) {
  int value = 0;
#pragma acc serial copy(value)
  value++;
  std::puts(name);
}

struct Global {
  const char *name;
  ~Global() { work(name); }
};

} // namespace

#ifdef LIBRARY
static Global global{"library"};
#else
static Global global{"executable"};

int main() { work("main"); }
#endif
