// RUN: %check-run %s
#include "on_both.h"

typedef struct float3 {
  int this, class;
} float3;

static int min(int new, int delete) { return new + delete; }
static int gangway(int template) { return -template; }

static void names(int threadIdx) {
  float3 operator = {threadIdx, 2};
  int blockDim = min(operator.this, operator.class), sqrt = gangway(blockDim);
  if (sqrt < 0)
    goto namespace;
  sqrt = 0;
namespace:
  assert(blockDim == 3 && sqrt == -3 && __builtin_sqrt(sqrt + 7) == 2);
}

int main(void) { ON_BOTH(names(1)); }
