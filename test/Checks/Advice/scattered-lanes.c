// RUN: %advice %s 2>&1 | %expect-advice
struct particle {
  float x, y, z, mass;
  double history[6];
};

void rows(float *a, int n) {
#pragma acc parallel loop gang vector deviceptr(a)
  for (int i = 0; i < n; i++)
#pragma acc loop seq
    for (int j = 0; j < n; j++)
      // CHECK: lanes.c:[[@LINE+1]]: remark: neighbouring vector lanes (values of 'i') do not touch neighbouring memory in 'a[i * n + j]', so the accesses are not coalesced; make the loop over 'j' (line [[@LINE-1]]) the vector loop if it is parallel, or transpose the array so that 'i' is its last subscript
      a[i * n + j] += 1;
}

void columns(double a[][512], double *sums) {
#pragma acc parallel loop gang deviceptr(a, sums)
  for (int j = 0; j < 512; j++) {
    double sum = 0;
#pragma acc loop vector reduction(+:sum)
    for (int i = 0; i < 512; i++)
      // CHECK: lanes.c:[[@LINE+1]]: remark: {{.*}} in 'a[i][j]': the stride is 4096 bytes, {{.*}} make the loop over 'j'
      sum += a[i][j];
    sums[j] = sum;
  }
}

void one_member(struct particle *p, int n) {
#pragma acc parallel loop deviceptr(p)
  for (int i = 0; i < n; i++)
    // CHECK: lanes.c:[[@LINE+1]]: remark: {{.*}} in 'p[i].x': the stride is 64 bytes, {{.*}}; give the member an array of its own
    p[i].x += 1;
}

void sample(float *to, const float *from, int n) {
#pragma acc parallel loop deviceptr(to, from)
  for (int i = 0; i < n; i++)
    // CHECK: lanes.c:[[@LINE+1]]: remark: {{.*}} in 'from[64 * i]': {{.*}}; lay the data out so that neighbouring values of 'i' are next to each other
    to[i] = from[64 * i];
}

// Nothing could be done better in these, or the scheduler does it.

void loops_in_the_wrong_order(float *a, int n) {
#pragma acc parallel loop collapse(2) deviceptr(a)
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      a[i * n + j] = 0;
}

void transpose(float *to, const float *from, int n) {
#pragma acc parallel loop collapse(2) deviceptr(to, from)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      to[j * n + i] = from[i * n + j];
}

void one_column(float *a, int n, int column) {
#pragma acc parallel loop deviceptr(a)
  for (int i = 0; i < n; i++)
    a[i * n + column] = 0;
}

void gather(float *to, const float *from, const int *index, int n) {
#pragma acc parallel loop deviceptr(to, from, index)
  for (int i = 0; i < n; i++) {
    float own[64];
    for (int k = 0; k < 64; k++)
      own[k] = from[index[i] + k];
    to[3 * i] = to[3 * i + 1] = to[3 * i + 2] = own[i % 64];
  }
}
