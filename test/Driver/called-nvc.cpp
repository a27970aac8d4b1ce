// Under nvc's names Gangway defines nvc's macros, and has what libraries then ask for.
// RUN: %build-dir/libexec/gangway/nvc++ -acc=emulate -I%S/../Inputs %s -o %t && %t
// RUN: %build-dir/libexec/gangway/pgCC -fsyntax-only -include cstdio -Wall -I%S/../Inputs %s 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: not %cxx -fsyntax-only -I%S/../Inputs %s 2>&1 | FileCheck %s
template <class T> void complain(T) { printf("printf needs no header\n"); }

#include "check.h"

#if !defined(__NVCOMPILER) || !defined(__PGI) || __NVCOMPILER_MAJOR__ != __PGIC__
// CHECK: error: not nvc
#error not nvc
#endif

static int side() {
  if (!__builtin_is_device_code())
    return fileno(stdout);
  return 2;
}

[[deprecated]] int old();
#pragma diag_suppress 1216, code_is_unreachable
int quiet() { return sizeof old(); }
#pragma diag_default 1216
// WARN-NOT: warning
// WARN: :[[#@LINE+1]]:{{.*}} 'old' is deprecated
int loud() { return sizeof old(); }

int main() {
  int there = 0;
#pragma acc serial copyout(there)
  there = side();
  CHECK_EQ(there, 2);
  CHECK_EQ(side(), 1);
}
