// RUN: %advice %s 2>&1 | %expect-advice
// With managed memory nothing is copied.
// RUN: %advice -gpu=managed %s 2>&1 | count 0
void show(const float *values);

void steps(float *a, const float *b, int n) {
  // CHECK: transfers.c:[[@LINE+3]]: remark: 'a', 'b' are transferred again in each iteration of the host loop at line [[@LINE+2]], which does not use them; hoist the transfers with a data construct around that loop
  // CHECK: transfers.c:[[@LINE+1]]:1: note: fix-it: insert '#pragma acc data copy(a[0:n]) copyin(b[:n])'
  for (int step = 0; step < 100; step++) {
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i < n; i++)
      a[i] += b[i];
  }
}

static void smooth(float *to, const float *from, int n) {
  // CHECK: transfers.c:[[@LINE+1]]: remark: 'now', 'next' are transferred again in each iteration of the host loop at line [[@LINE+7]]
#pragma acc parallel loop copyin(from[0:n]) copy(to[0:n])
  for (int i = 1; i < n; i++)
    to[i] = from[i] + from[i - 1];
}

void swapped_through_a_call(float *now, float *next, int n) {
  for (int step = 0; step < 100; step++) {
    smooth(next, now, n);
    float *old = now;
    now = next;
    next = old;
  }
}

void only_the_inner_loop(float *a, int n) {
  // CHECK: transfers.c:[[@LINE+4]]: remark: 'a' is transferred again in each iteration of the host loop at line [[@LINE+3]]
  // CHECK: note: fix-it: insert '#pragma acc data copy(a[0:n])'
  for (int frame = 0; frame < 10; frame++) {
    for (int step = 0; step < 100; step++) {
#pragma acc parallel loop copy(a[0:n])
      for (int i = 0; i < n; i++)
        a[i] += 1;
    }
    show(a);
  }
}

// The host uses the data, the section moves, or the data is present already.
void needed(float *a, float *b, float *c, float *d, int n) {
#pragma acc enter data copyin(d[0:n])
#pragma acc data copy(c[0:n])
  for (int step = 0; step < 100; step++) {
    a[0] = step;
#pragma acc parallel loop copy(a[0:n], b[step * n:n], c[0:n], d[0:n])
    for (int i = 0; i < n; i++)
      a[i] = b[step * n + i] = c[i] = d[i];
  }
}

static void callers_data(float *a, int n) {
  for (int step = 0; step < 100; step++) {
#pragma acc parallel loop copy(a[0:n])
    for (int i = 0; i < n; i++)
      a[i] += 1;
  }
}

void caller(float *values, int n) {
#pragma acc data copy(values[0:n])
  callers_data(values, n);
}
