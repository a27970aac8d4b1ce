// A page of the host that had nothing to check is looked at again once that has changed.
// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | %expect-findings
enum { N = 8192 };
static int a[N];
static volatile int seen;

int main(void) {
  a[N / 2] = 1;
  seen = a[N / 2];
#pragma acc enter data copyin(a)
  seen = a[N / 2];
  a[N / 2] = 2;
#pragma acc serial
  // CHECK: after.c:[[@LINE+2]]: error: {{.*}} older than the host's
  // CHECK: after.c:[[@LINE-3]]: note: the host wrote it here
  a[N / 2] += 2;
  // CHECK: after.c:[[@LINE+2]]: error: the host reads {{.*}} never copied back
  // CHECK-COUNT-2: note:
  seen = a[N / 2];
#pragma acc update self(a)
  seen = a[N / 2];
#pragma acc update self(a) async
  // CHECK: after.c:[[@LINE+2]]: error: the host reads 'a', which an unfinished async download owns
  // CHECK: note:
  seen = a[N / 2];
#pragma acc wait
}
