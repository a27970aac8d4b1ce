// A null pointer stays null when it is attached, whatever the present table has looked up before.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static char bytes[60000];
static struct {
  char *member;
} holder;

int main(void) {
  int is_null = 0;
#pragma acc data copyin(bytes, holder)
  {
    for (size_t at = 0; at < sizeof bytes; at++)
      CHECK_EQ(acc_is_present(bytes + at, 1), 1);
#pragma acc serial attach(holder.member) present(holder) copyout(is_null)
    is_null = holder.member == 0;
  }
  CHECK_EQ(is_null, 1);
}
