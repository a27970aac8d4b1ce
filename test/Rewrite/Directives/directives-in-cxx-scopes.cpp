// RUN: %check-run %s -std=c++17
#include "check.h"

template <int Rows, int Columns> struct Grid {
  static int cells[Rows * Columns];

  friend int rowsOf(Grid) {
    int result;
#pragma acc serial copyout(result)
    result = Rows;
    return result;
  }
};
template <int Rows, int Columns> int Grid<Rows, Columns>::cells[Rows * Columns];

// One text serves an array and a pointer.
template <class T> void setSecond(T &values) {
#pragma acc serial copy(values[0 : 2])
  values[1] = 5;
}

template <class... Terms> int sum(Terms... terms) {
  int result;
#pragma acc serial copyout(result)
  result = (0 + ... + terms);
  return result;
}

struct Initialized {
  int value = [] {
    int result;
#pragma acc serial copyout(result)
    result = 9;
    return result;
  }();
};

int main() {
  CHECK_EQ(rowsOf(Grid<2, 3>()) * 10 + rowsOf(Grid<4, 1>()), 24);
#pragma acc serial copy(Grid<2, 3>::cells[0 : 6], Grid<4, 1>::cells)
  Grid<2, 3>::cells[5] = Grid<4, 1>::cells[3] = 7;
  CHECK_EQ((Grid<2, 3>::cells[5] + Grid<4, 1>::cells[3]), 14);

  int array[2] = {}, storage[2] = {}, *pointer = storage;
  setSecond(array);
  setSecond(pointer);
  CHECK_EQ(array[1] + storage[1], 10);
  CHECK_EQ(sum(1, 2) * 10 + sum(1, 2, 3), 36);
  CHECK_EQ(Initialized().value, 9);
}
