// RUN: %advice %s 2>&1 | %expect-advice
void sweeps(float a[][64], float b[][8192]) {
#pragma acc parallel loop deviceptr(a)
  for (int i = 0; i < 64; i++)
    // CHECK: threads.c:[[@LINE+1]]: remark: most of the device is idle: only 64 threads run the 4999 trips of this loop in order
    for (int t = 1; t < 5000; t++)
      a[t][i] += a[t - 1][i];

#pragma acc parallel loop deviceptr(b)
  for (int i = 0; i < 8192; i++)
    for (int t = 1; t < 5000; t++)
      b[t][i] += b[t - 1][i];
}
