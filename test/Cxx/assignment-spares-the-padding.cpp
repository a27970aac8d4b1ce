// A derived class may keep a member in the padding of its base. Assigning to the base, under any
// name, leaves that member alone.
// RUN: %check-run %s -std=c++20
#include "check.h"

struct Base {
  int value = 1;
  char tag = 2;
  void take(const Base &other) {
#pragma acc serial
    *this = other;
  }
};

struct Derived : Base {
  char extra = 3;
};

struct Holder {
  [[no_unique_address]] Base part;
  char extra = 4;
};

int main() {
  static_assert(sizeof(Derived) == sizeof(Base) && sizeof(Holder) == sizeof(Base));
  Derived source, by_reference, by_this;
  source.value = 9;
  source.extra = 50;
  const Base &from = source;
  Base &to = by_reference;
#pragma acc serial copy(by_reference)
  to = from;
  CHECK_EQ(by_reference.value * 10 + by_reference.extra, 93);

  by_this.take(from);
  CHECK_EQ(by_this.value * 10 + by_this.extra, 93);

  Holder holder;
#pragma acc serial
  holder.part = from;
  CHECK_EQ(holder.part.value * 10 + holder.extra, 94);
}
