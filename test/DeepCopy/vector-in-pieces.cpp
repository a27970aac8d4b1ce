// A region finds the piece of a vector that it uses, and leaves the rest to the host. A vector that
// it needs in one piece, or that was freed while it was present, is named.
// RUN: %check-run %s
// RUN: not %t.emulate both 2>&1 | FileCheck %s --check-prefix=BOTH
// RUN: %t.emulate freed 2>&1 | FileCheck %s --check-prefix=FREED
// RUN: %cxx -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REPORT
#include "check.h"
#include <algorithm>
#include <string>
#include <vector>

struct Level {
  std::vector<double> f = std::vector<double>(8, 1), sorted = f;
};

static void levels(int other) {
  std::vector<Level> all(3);
  for (int k = 0; k < 3; k++) {
#pragma acc enter data copyin(all[k], all[k].f)
  }
  // BOTH: error: 'all' {{.*}} in separate pieces{{.*}} copyin(all)
#pragma acc parallel loop
  for (int i = 0; i < 8; i++)
    all[1].f[i] += all[other].f[i];
  for (int k = 0; k < 3; k++) {
#pragma acc exit data copyout(all[k].f) delete(all[k])
  }
  CHECK(all[0].f[7] == 1 && all[1].f[7] == 2);
}

static void raise(std::vector<double> &v, int first, int last) {
#pragma acc parallel loop
  for (int i = first; i < last; i++)
    v[i]++;
}

static void ends() {
  std::vector<double> v(40);
#pragma acc data copy(v[0:10], v[30:10])
  {
    raise(v, 30, 40);
    raise(v, 0, 10);
    raise(v, 35, 40);
  }
  CHECK(v[9] == 1 && v[34] == 1 && v[39] == 2);
}

static void besideTheHost() {
  std::vector<double> v(40);
#pragma acc parallel loop async
  for (int i = 0; i < 20; i++)
    v[i]++;
  for (int i = 20; i < 40; i++)
    v[i]++;
#pragma acc wait
  CHECK(v[0] == 1 && v[39] == 1);
}

static void onlySearched() {
  Level level;
  // REPORT: Generating implicit copyin(level.sorted)
#pragma acc parallel loop
  for (int i = 0; i < 8; i++)
    level.f[i] = std::lower_bound(level.sorted.begin(), level.sorted.end(), i) - level.sorted.begin();
  CHECK(level.f[1] == 0 && level.f[2] == 8);
}

// Its storage is given out again at once.
template <typename T> struct OnePlace {
  using value_type = T;
  T *allocate(size_t) {
    static T storage[8];
    return storage;
  }
  void deallocate(T *, size_t) {}
  bool operator==(const OnePlace &) const { return true; }
};

static void freed() {
  for (int k = 0; k < 2; k++) {
    std::vector<double, OnePlace<double>> v(8, k);
    // FREED: :[[@LINE+1]]: warning: 'v' {{.*}} which was emptied while it was present
#pragma acc enter data copyin(v)
    v = decltype(v)();
#pragma acc exit data delete(v)
  }
}

struct Field {
  std::vector<double> v;
  explicit Field(size_t n) : v(n) {
#pragma acc enter data copyin(v)
  }
  Field(Field &&) = default;
  Field &operator=(Field &&) = default;
  ~Field() {
#pragma acc exit data delete(v)
  }
};

static Field advanced(Field field) {
  raise(field.v, 0, 8);
  return field;
}

// An object that is moved from is empty at its `exit data` too, which is no mistake.
static void movedBackAndForth() {
  Field field(8);
  for (int step = 0; step < 4; step++)
    field = advanced(std::move(field));
#pragma acc update self(field.v)
  CHECK_EQ(field.v[7], 4);
}

int main(int argc, char **argv) {
  const std::string mistake = argc > 1 ? argv[1] : "";
  levels(mistake == "both" ? 0 : 1);
  ends();
  besideTheHost();
  onlySearched();
  movedBackAndForth();
  if (mistake == "freed")
    freed();
}
