// RUN: %check-run %s -std=c++20
#include "on_both.h"

struct Empty {};
struct Padded {
  Padded(long wide = 0, char narrow = 0) : wide(wide), narrow(narrow) {}
  long wide;
  char narrow;
};
// Its member lies in the tail padding of Padded.
struct Tail : Empty, Padded {
  using Padded::Padded;
  char last = 'z';
};
struct Overlapping {
  [[no_unique_address]] Empty nothing;
  [[no_unique_address]] Padded padded;
  char last;
};
struct Counter {
  int count = 3;
  int next() { return ++count; }
};
struct Both : Padded, Counter {};

template <class Derived> struct Doubler {
  int doubled() const { return 2 * static_cast<const Derived *>(this)->count; }
};
struct Curious : Counter, Doubler<Curious> {};

struct Shape {
  virtual int sides() const { return 0; }
};
struct Square final : Counter, Shape {
  int sides() const override { return count + 1; }
};
static int sidesOf(const Square &square) { return square.sides(); }

static void run(int one) {
  Tail tail(one, 'a');
  static_cast<Padded &>(tail) = Padded(7, 'b');
  static_cast<Empty &>(tail) = Empty();
  assert(tail.wide == 7 && tail.narrow == 'b' && tail.last == 'z');
  Overlapping o{{}, {1, 'c'}, 'y'};
  o.padded = tail;
  assert(o.padded.narrow == 'b' && o.last == 'y');

  Both both{{4, 'd'}, {}}, *none = one ? nullptr : &both;
  Counter *second = &both, *stillNone = none;
  assert(second->next() == 4 && both.next() == 5 && !stillNone);
  assert(static_cast<Both *>(second)->wide == 4 && Counter(both).count == 5);
  assert(Curious().doubled() == 6);

  Square square;
  assert(sidesOf(square) == 4 && square.Shape::sides() == 0 && Shape().sides() == 0);
}

int main() { ON_BOTH(run(1)); }
