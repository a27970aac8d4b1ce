// Storage for the private copies that are too large for the stack, in the host version of a region.
#include "gangway/abi.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>

void *gangway_private_begin(const void *From, gangway_size Bytes, gangway_size Alignment,
                            const char *File, unsigned Line) {
  void *Copy = nullptr;
  if (posix_memalign(&Copy, std::max<gangway_size>(Alignment, alignof(std::max_align_t)),
                     std::max<gangway_size>(Bytes, 1)) != 0) {
    gangway_site Site{nullptr, File, "", Line, GANGWAY_PARALLEL, nullptr};
    gangway_fail(&Site, "no host memory for a private copy, whose size in bytes is",
                 static_cast<gangway_word>(Bytes));
  }
  return From ? std::memcpy(Copy, From, Bytes) : Copy;
}

void gangway_private_end(void **Copy) { std::free(*Copy); }
