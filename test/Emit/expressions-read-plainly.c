// Only the parentheses and casts that C++ needs are printed.
// RUN: %translate %s -o %t && FileCheck %s < %t/expressions-read-plainly.cu

struct node {
  int count;
  struct node *next;
};

#pragma acc routine seq
double arithmetic(int i, int j, unsigned u, long n, float f, double d, struct node *p) {
  // CHECK: d = (i + j) * d - i / j;
  d = (i + j) * d - (i / j);
  // CHECK: d = (double)i / j;
  d = (double)i / (double)j;
  // CHECK: n = (long)i * j + n;
  n = (long)i * j + n;
  // CHECK: d += f * 0.1f + 0.1;
  d += f * 0.1f + 0.1;
  // CHECK: i = i - (j - 1) - -(-j);
  i = i - (j - 1) - - -j;
  // CHECK: u = (u & 255) | (u << 3);
  u = (u & 255) | u << 3;
  // CHECK: n = 1L << i;
  n = 1L << i;
  // CHECK: while (p && p->count > 0) {
  while (p && (*p).count > 0)
    p = p->next;
  // CHECK: if (i < 0) {
  // CHECK: } else if (!j) {
  // CHECK: } else {
  if (i < 0)
    i++;
  else if (!j)
    --i;
  else
    j = i--;
  // CHECK: return d + 0.30000000000000004;
  return d + 0.30000000000000004;
}
