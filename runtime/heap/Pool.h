// Hands out pieces of address ranges. Its books are kept apart from the memory, so allocating and
// freeing never touch a managed page, which would drag it back to the host.
#pragma once

#include "core/Section.h"

#include <map>
#include <set>
#include <unordered_map>
#include <vector>

namespace gangway::runtime {

class Pool {
public:
  /// The range is aligned to 256 bytes at both ends.
  void addSlab(Range Slab);
  /// The size of a slab that is sure to satisfy the request.
  static std::size_t slabBytesFor(std::size_t Bytes, std::size_t Alignment);

  /// Aligned to at least 16 bytes; 0 if no slab has room.
  Address allocate(std::size_t Bytes, std::size_t Alignment);
  /// False if no block starts there.
  bool release(Address Start);
  /// The block that holds the address, or would if it were allocated; empty if there is none.
  Range blockAround(Address At) const;
  /// At least what was asked for; 0 if no block starts there.
  std::size_t sizeOf(Address Start) const;

private:
  /// Extents tile the slabs. Each is free, one large block, or a page of equal small ones.
  struct Extent {
    std::size_t Bytes;
    std::size_t BlockBytes = 0; ///< 0 if it is free.
    bool StartsSlab = false;
  };
  using Extents = std::map<Address, Extent>;

  Address take(std::size_t Bytes, std::size_t Alignment, std::size_t BlockBytes);
  Extents::iterator split(Extents::iterator Whole, std::size_t FirstBytes);
  void mergeWithNext(Extents::iterator First);
  void markFree(Extents::iterator E) { FreeBySize.emplace(E->second.Bytes, E->first); }

  Extents ByAddress;
  std::set<std::pair<std::size_t, Address>> FreeBySize;
  std::unordered_map<std::size_t, std::vector<Address>> FreeSmall;
};

} // namespace gangway::runtime
