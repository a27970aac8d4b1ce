// Storage for the private copies that are too large for the stack, in the host version of a region.
#include "core/Failure.h"
#include "core/Thread.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>

using namespace gangway::runtime;

void *gangway_private_begin(const void *From, gangway_size Bytes, gangway_size Alignment,
                            const char *File, unsigned Line) {
  void *Copy = nullptr;
  if (posix_memalign(&Copy, std::max<gangway_size>(Alignment, alignof(std::max_align_t)),
                     std::max<gangway_size>(Bytes, 1)) != 0) {
    gangway_site Site{nullptr, File, "", Line, GANGWAY_PARALLEL, nullptr};
    thisThread().Site = &Site;
    fail(Error::System,
         format("no host memory for a private copy, whose size in bytes is %llu", Bytes));
  }
  return From ? std::memcpy(Copy, From, Bytes) : Copy;
}

void gangway_private_end(void **Copy) { std::free(*Copy); }
