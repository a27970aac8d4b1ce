// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | %expect-findings
enum { N = 100 };
static int a[N], b[N];

static void fill(int queue, int first) {
#pragma acc parallel loop present(a) async(queue)
  for (int i = first; i < N; i += 2)
    a[i] = i;
}

int main(void) {
#pragma acc enter data copyin(a, b) async(1)
  // CHECK: queues.c:[[@LINE+3]]: error: kernel main_{{[0-9]+}}_gpu reads byte 0 of 'a', which unfinished async work on another queue writes
  // CHECK: queues.c:[[@LINE-2]]: note: that work was started here; add 'wait(1)' before the data is used, or use the same queue
#pragma acc serial async(2)
  b[0] = a[0];
#pragma acc wait

  fill(1, 0);
  // CHECK: queues.c:[[@LINE+2]]: error: this copies back 'a', which unfinished async work
  // CHECK: queues.c:6: note: {{.*}} 'wait(1)'
#pragma acc update self(a)
#pragma acc wait

  // Other bytes, the same queue, and a chain of waits are all in order.
  fill(1, 0);
  fill(2, 1);
#pragma acc update self(a[1:1]) async(2)
#pragma acc wait(1) async(2)
#pragma acc parallel loop wait(2) async(3)
  for (int i = 0; i < N; i++)
    b[i] = a[i];
#pragma acc exit data copyout(a, b) wait(3)
}
