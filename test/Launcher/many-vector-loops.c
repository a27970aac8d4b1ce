// The launcher needs the longest of a kernel's vector loops, and stays small however many there are.
// RUN: %translate %s -o %t
// RUN: find %t/many-vector-loops.host.c -size -400k | grep host.c
#define ROW(k)                                                                                     \
  _Pragma("acc loop vector") for (int i = 0; i < n + (k); i++) rows[j][i] += (k);
#define FOUR(k) ROW(k) ROW((k) + 1) ROW((k) + 2) ROW((k) + 3)

void add(int n, float rows[64][256]) {
#pragma acc parallel loop gang copy(rows[0:64])
  for (int j = 0; j < 64; j++) {
    FOUR(0) FOUR(4) FOUR(8) FOUR(12) FOUR(16)
  }
}
