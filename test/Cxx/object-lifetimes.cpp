// RUN: %check-run %s -std=c++11
// RUN: %check-run %s -std=c++20
// Constructors and destructors run in the host's order on every path.
#include "on_both.h"
#include <cstring>

// Construction writes a small letter, and destruction its capital.
struct Log {
  char text[64] = {};
  int length = 0;
  void add(char letter) { text[length++] = letter; }
  bool take(const char *want) {
    text[length] = 0;
    length = 0;
    return std::strcmp(text, want) == 0;
  }
};

struct Noisy {
  Log &log;
  char name;
  Noisy(Log &log, char name) : log(log), name(name) { log.add(name); }
  Noisy(const Noisy &other) : Noisy(other.log, other.name + 1) {}
  ~Noisy() { log.add(name - 'a' + 'A'); }
  explicit operator bool() const { return name < 'c'; }
  const Noisy &self() const { return *this; }
};

struct Whole : Noisy {
  Noisy parts[2];
  explicit Whole(Log &log) : Noisy(log, 'a'), parts{{log, 'b'}, {log, 'c'}} {}
  ~Whole() { log.add('-'); }
};

static Noisy named(Log &log) {
  Noisy result(log, 'n');
  return result;
}
static char byValue(Noisy copy) { return copy.name; }
static int early(Log &log, bool leave) {
  Noisy a(log, 'a');
  if (leave)
    return log.length;
  Noisy b(log, 'b');
  return 0;
}

static void scopes(bool yes) {
  Log log;
  {
    Whole whole(log);
  }
  assert(log.take("abc-CBA"));
  assert(early(log, yes) == 1 && log.take("aA"));
  for (char name = 'a';; name++) {
    Noisy each(log, name);
    if (name == 'a')
      continue;
    break;
  }
  assert(log.take("aAbB"));
  char next = 'a';
  while (Noisy tested{log, next})
    next++;
  assert(log.take("aAbBcC"));
  {
    Noisy outer(log, 'o');
  again:
    Noisy inner(log, next++);
    if (next == 'd')
      goto again;
    goto out;
  }
out:
  assert(log.take("ocCdDO"));
}

static void temporaries(bool yes) {
  Log log;
  char name = Noisy(log, 'a').self().name + Noisy(log, 'a').name * 0;
  assert(name == 'a' && log.take("aaAA"));
  {
    const Noisy &kept = Noisy(log, 'k');
    Noisy made = named(log);
    byValue(kept);
    log.add('.');
  }
  assert(log.take("knlL.NK"));
  name = yes ? Noisy(log, 'y').name : Noisy(log, 'z').name;
  bool both = !yes && Noisy(log, 'x');
  assert(name == 'y' && !both && log.take("yY"));
  for (name = 'a'; yes && Noisy(log, name); name++)
    log.add('.');
  assert(log.take("aA.bB.cC"));
  {
    Noisy chosen = yes ? Noisy(log, 'p') : Noisy(log, 'q');
  }
  assert(log.take("pP"));
}

int main() {
  ON_BOTH(scopes(true));
  ON_BOTH(temporaries(true));
}
