// With no device to build for, a region may call anything.
// RUN: %cxx -acc=multicore -std=c++17 %s -o %t && %t | FileCheck %s
#include "Inputs/threads.h"
#include "check.h"
#include <functional>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

struct Shape {
  virtual int sides(int times) const { return times; }
};

struct Square : Shape {
  int sides(int times) const override { return 4 * times; }
};

static int twice(int value) { return 2 * value; }

static int guarded(const std::map<int, int> &table, int key) {
  try {
    return table.at(key);
  } catch (const std::out_of_range &) {
    return 0;
  }
}

static void run(const Shape &shape, int (*pointer)(int), const std::function<int(int)> &function) {
  const std::map<int, int> table = {{3, 1000}};
  std::vector<int> out(100);
  int parsed = -1, sum = 0;
  const auto [first, count] = std::pair(0, 100);
#pragma acc parallel loop reduction(+ : sum)
  for (int i = first; i < count; i++) {
    note_thread();
    const std::string text = std::to_string(i);
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    std::sscanf(text.c_str(), "%d", &parsed);
    out[i] = shape.sides(parsed) + pointer(i) + function(i);
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    sum += guarded(table, i) + std::atoi(text.c_str());
    if (i == 42)
      // NOLINTNEXTLINE(performance-avoid-endl)
      std::cout << "reached " << i << std::endl; // CHECK: reached 42
  }
  CHECK_EQ(take_thread_count(), 5);
  for (int i = 0; i < 100; i++)
    CHECK_EQ(out[i], 7 * i + 1);
  CHECK_EQ(sum, 1000 + 4950);
  CHECK_EQ(parsed, -1);
}

int main() {
  run(Square(), twice, [](int value) { return value + 1; });
}
