// After a fault, the message names the pointers that the kernel loaded from memory.
// RUN: %cc -acc=emulate %s -o %t
// RUN: not %t 2>&1 | FileCheck %s
#include <stdlib.h>

int main(void) {
  struct Node {
    struct Node *next;
  } list = {calloc(1, sizeof list)};
  int length = 0;
#pragma acc serial copy(list, length)
  for (const struct Node *node = &list; node; node = node->next)
    length++;
  // CHECK: goes through pointers that it loads from memory: 'node->next'
}
