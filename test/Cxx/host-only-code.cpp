// RUN: not %cxx -acc=emulate -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error:
#include <iostream>
#include <map>

struct Shape {
  virtual int sides() const = 0;
};

static void report(int x) { std::cout << "x = " << x << std::endl; }
static int count(const Shape &shape) { return shape.sides(); }

void run(int *a, const Shape &shape, std::map<int, int> &table) {
#pragma acc serial copy(a[0 : 4])
  {
    // CHECK: :[[@LINE+1]]:{{.*}} error: device code cannot use 'try' and 'catch'
    try {
      a[0] = 1;
    } catch (...) {
    }
    // CHECK: :9:{{.*}} error: device code cannot use streams
    // CHECK: :[[@LINE+1]]:{{.*}} note: in 'report', called here
    report(a[0]);
    // CHECK: :10:{{.*}} error: device code cannot make a virtual call to 'Shape::sides'
    // CHECK: :[[@LINE+1]]:{{.*}} note: in 'count', called here
    a[1] = count(shape);
    // CHECK: host-only-code.cpp:[[@LINE+2]]:{{.*}} error: 'std::_Rb_tree_{{.*}}' has no device version
    // CHECK: note: the library does that here
    table[1] = 2;
  }
}
