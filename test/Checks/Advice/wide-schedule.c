// A fix-it finds its place on a continued line too. NOLINTFILE
// RUN: %advice %s -gpu=exactsizes 2>&1 | %expect-advice
// RUN: %advice %s 2>&1 | count 0
void lanes(float a[][20], float *first, int n) {
  // CHECK: schedule.c:[[@LINE+6]]: remark: the schedule is wider than this loop: 256 vector lanes share 20 iterations, so most are idle; use vector_length(32)
  // CHECK: schedule.c:[[@LINE+1]]:46: note: fix-it: replace '256' with '32'
#pragma acc parallel loop gang vector_length(256) deviceptr(a, first)
  for (int i = 0; i < n; i++) {
    first[i] = 0;
#pragma acc loop vector
    for (int k = 0; k < 20; k++)
      a[i][k] += 1;
  }
}

void short_loop(float a[][3], float *first, int n) {
#pragma acc parallel loop gang deviceptr(a, first) num_gangs(n)
  for (int i = 0; i < n; i++) {
    first[i] = 0;
    // CHECK: schedule.c:[[@LINE+2]]: remark: the schedule is wider than this loop: 32 vector lanes share 3 iterations, so most are idle; collapse it with the loop around it, or make it seq
#pragma acc loop vector
    for (int k = 0; k < 3; k++)
      a[i][k] += 1;
  }
}

void gangs_and_workers(float a[][4][128]) {
  // CHECK: schedule.c:[[@LINE+6]]: remark: {{.*}} 1000 gangs share 10 iterations, so most are idle; use num_gangs(10)
  // CHECK: schedule.c:[[@LINE+4]]:{{[0-9]+}}: note: fix-it: replace '1000' with '10'
  // CHECK: schedule.c:[[@LINE+6]]: remark: {{.*}} 16 workers share 4 iterations, so most are idle; use num_workers(4)
  // CHECK: note: fix-it: replace '16' with '4'
#pragma acc parallel loop gang deviceptr(a) num_workers(16) vector_length(32) \
    num_gangs(1000)
  for (int i = 0; i < 10; i++)
#pragma acc loop worker
    for (int j = 0; j < 4; j++)
#pragma acc loop vector
      for (int k = 0; k < 128; k++)
        a[i][j][k] = 0;
}

// Another loop of the kernel needs the lanes.
void mixed(float a[][8], float *b, int n) {
#pragma acc parallel loop gang vector_length(256) deviceptr(a, b)
  for (int i = 0; i < n; i++) {
#pragma acc loop vector
    for (int k = 0; k < 8; k++)
      a[i][k] = 0;
#pragma acc loop vector
    for (int k = 0; k < n; k++)
      b[i * n + k] = 0;
  }
}
