// What a kernels region declares reaches its later kernels, and what it assigns reaches the host.
// RUN: %check-run %s
#include "check.h"

enum { N = 3000 };
static int a[N];

int main(void) {
#pragma acc kernels
  {
    int weight[3] = {7}, none[2][2] = {0};
    char text[8] = "ab";
    struct {
      int x[2], y;
    } part = {.y = 5};
    for (int i = 0; i < N; i++)
      a[i] = weight[i % 3] + none[1][i % 2] + text[i % 8] + part.x[1] + part.y;
  }
  CHECK_EQ(a[0], 12 + 'a');
  CHECK_EQ(a[5], 5);

  int width = 1, length = 1;
#pragma acc kernels
  width = a[5], length = a[7];
  int (*rows)[width] = (void *)a;
  typedef char line[length];
  CHECK_EQ(&rows[2][0] - a, 10);
  CHECK_EQ(sizeof(line), 5);
}
