// RUN: %check-run %s
// RUN: %check-fails %s -DFROM_HOST 2>&1 | FileCheck %s
#include "check.h"

struct Rule {
  int (*apply)(int);
};

static int twice(int x) { return 2 * x; }

static int run(const struct Rule *rule) {
  // CHECK: host-function-pointer.c:[[@LINE+1]]{{.*}}holds a host address
  return rule->apply(4);
}

int main(void) {
  struct Rule rule = {twice};
  int result = 0;
#pragma acc serial copyin(rule) copyout(result)
  {
#ifndef FROM_HOST
    rule.apply = twice;
#endif
    result = run(&rule);
  }
  CHECK_EQ(result, 8);
}
