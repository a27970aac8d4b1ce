// A pointer just past a present block belongs to that block if the region, or a function that it
// calls, treats it as an end. One that is only followed forwards is another array, and is absent.
// RUN: %check-run %s
// RUN: %check-fails %s -DCALL 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: %check-fails %s -DMEMBER 2>&1 | FileCheck %s --check-prefix=MEMBER
// RUN: %check-fails %s -DBEHIND='behind->read(keys, out)' 2>&1 | FileCheck %s --check-prefix=BEHIND
// RUN: %check-fails %s -DBEHIND='read(behind, keys, out)' 2>&1 | FileCheck %s --check-prefix=BEHIND
#include <algorithm>
#include <cassert>

// Their loop directives keep these from being inlined.
#pragma acc routine vector
static void copy_last(const int *end, const int *keys, int *out) {
#pragma acc loop vector
  for (int i = 0; i < 2; i++)
    out[i] = end[-1 - keys[i]];
}

#pragma acc routine vector
static int pop(const int *end, int times) {
#pragma acc loop vector
  for (int i = 0; i < times; i++)
    assert(times > 0);
  while (times-- > 0)
    --end;
  return *end;
}

struct View {
  int *cells;

  // BEHIND: calls.cpp:{{[0-9]+}}: error: {{.*}}outside device memory (thread
  void read(const int (&keys)[2], int (&out)[2]) {
#pragma acc parallel loop
    for (int i = 0; i < 2; i++)
      out[i] = cells[keys[i]];
  }
};

void read(const View *view, const int (&keys)[2], int (&out)[2]) {
#pragma acc parallel loop
  for (int i = 0; i < 2; i++)
    out[i] = view->cells[keys[i]];
}

int main() {
  int pool[16] = {0, 10, 20, 30, 40, 50, 60, 70}, keys[2] = {0, 2}, out[2];
  int *begin = pool, *next = pool + 8;
  struct {
    int *begin, *end;
  } range = {begin, next};
#pragma acc enter data copyin(pool[0:8])

#pragma acc parallel num_gangs(1)
  copy_last(next, keys, out);
  assert(out[0] == 70 && out[1] == 50);
#pragma acc parallel num_gangs(1)
  out[0] = pop(next, 2);
  assert(out[0] == 60);
#pragma acc serial
  {
    const int *found = std::find(begin, next, 30);
    out[0] = found != next ? *found : -1;
    out[1] = range.end[-2] + (range.end - range.begin);
  }
  assert(out[0] == 30 && out[1] == 68);

  View view{next}, *behind = &view;
#pragma acc serial
  out[0] = behind->cells[-1];
  assert(out[0] == 70);

#ifdef BEHIND
  BEHIND;
#endif
#ifdef CALL
  // CALL: calls.cpp:[[@LINE+1]]: note: the kernel used 'next', whose data is not present
#pragma acc parallel num_gangs(1)
  {
    auto work = [&] {
#pragma acc loop vector
      for (int i = 0; i < 2; i++)
        out[i] = next[keys[i]];
    };
    work();
  }
#endif
#ifdef MEMBER
  // The kernel gets the host's address, and so faults on a GPU too.
  // MEMBER: calls.cpp:[[@LINE+1]]: error: {{.*}}outside device memory (thread
#pragma acc parallel loop
  for (int i = 0; i < 2; i++)
    out[i] = range.end[keys[i]];
#endif
}
