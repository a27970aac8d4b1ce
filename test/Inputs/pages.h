// Arrays that start or end where the program's memory does, so that a step beyond them faults.
#ifndef GANGWAY_TEST_PAGES_H
#define GANGWAY_TEST_PAGES_H

#include <stddef.h>
#include <sys/mman.h>

enum { PAGE = 4096, MOAT = 1 << 20 };

static inline size_t whole_pages(size_t bytes) { return (bytes + PAGE - 1) / PAGE * PAGE; }

static inline void *at_page_start(size_t bytes) {
  // NOLINTBEGIN(modernize-use-nullptr): C includes this too.
  char *all =
      (char *)mmap(NULL, whole_pages(bytes) + 2 * MOAT, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  // NOLINTEND(modernize-use-nullptr)
  mprotect(all + MOAT, whole_pages(bytes), PROT_READ | PROT_WRITE);
  return all + MOAT;
}

static inline void *at_page_end(size_t bytes) {
  return (char *)at_page_start(bytes) + whole_pages(bytes) - bytes;
}

#endif
