// C++17 evaluates one operand before the other, also if that other calls a function that changes it.
// RUN: %check-run %s -std=c++17
#include "on_both.h"

struct Node {
  int value;
  Node *next;
  int cells[3];
  int plus(int x) const { return value + x; }
  // It calls itself, so it is not inlined.
  int deep(int x) const { return x > 100 ? deep(x - 1) : value + x; }
  void operator=(int x) { value = x; }
};

struct Guard {
  int seen;
  explicit Guard(int &k) : seen(++k) {}
  ~Guard() {}
};

static int bump(int &k) { return ++k; }
static int advance(int *&p) { return *p++; }
static int step(Node *&p) {
  p = p->next;
  return 1;
}

static void run() {
  int k = 1, data[4] = {1, 2, 3, 4}, *p = data, rows[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
  assert((k << bump(k)) == 4);
  assert((k << Guard(k).seen) == 16);
  assert(p[advance(p)] == 2);
  k = 0;
  assert(rows[k][bump(k)] == 2);
  data[bump(k)] = k;
  assert(data[2] == 1);
  data[bump(k)] += k;
  assert(data[3] == 6);

  Node nodes[3] = {{10, nodes + 1, {1, 2}}, {20, nodes + 2, {3, 4}}, {30, nodes, {5, 6}}};
  Node *at = nodes;
  assert(at->plus(step(at)) == 11);
  assert(at->deep(step(at)) == 21);
  assert(at->cells[step(at)] == 6);
  k = 0;
  nodes[bump(k)] = k;
  assert(nodes[1].value == 0);
  const int listed[] = {k, bump(k), k};
  assert(listed[0] == 1 && listed[2] == 2);
}

int main() { ON_BOTH(run()); }
