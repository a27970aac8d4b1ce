// Puts off allocating what a `create` clause makes within a stretch:
//
//   #pragma acc data create(t[0:n])
//   { scale(n, t, a); add(n, c, t); }
//
// If the two regions are fused, `t` lives in a register and never needs memory. Until something
// does need it, its mapping has a placeholder for an address, which no device can reach. Withheld
// regions may be given that. For anything else the present table first allocates the block.
#pragma once

#include "core/Activity.h"
#include "core/Allocator.h"

#include <array>

namespace gangway::runtime {

struct Mapping;

/// Every member needs the device's lock.
class LazyBlocks {
public:
  explicit LazyBlocks(Context &Owner) : C(Owner) {}

  static bool isPlaceholder(Address A) { return A - FirstAddress < MostBlocks * Spacing; }
  static bool areInOneBlock(Address One, Address Other) { return One / Spacing == Other / Spacing; }

  bool empty() const { return InUse == 0; }
  bool hasRoomFor(std::size_t Bytes) const { return ~InUse != 0 && Bytes < Spacing / 2; }
  /// Gives M, which is new, a placeholder that lies Padding bytes into a block.
  void add(Mapping &M, std::size_t Padding, Label What);
  /// Gives memory to the block that has this address, and tells its mapping and the withheld work.
  void allocate(Address Placeholder);
  /// The same for every block that is still present.
  void allocateAll();
  /// Its mapping is going, but withheld regions may yet need the block.
  void noteDeleted(const Mapping &M);
  /// No withheld region needs those blocks any more.
  void forgetDeleted() { InUse &= ~std::exchange(Deleted, 0); }

private:
  static constexpr std::size_t MostBlocks = 64;
  static constexpr Address FirstAddress = Address{1} << 62, Spacing = Address{1} << 48;

  struct Entry {
    Mapping *Owner; ///< Null once it is deleted.
    std::size_t Bytes;
    const char *Name;
    const gangway_site *Creator;
  };

  static std::size_t indexOf(Address Placeholder) { return (Placeholder - FirstAddress) / Spacing; }

  Context &C;
  std::array<Entry, MostBlocks> Entries{};
  std::uint64_t InUse = 0, Deleted = 0; ///< A bit for each entry.
};

} // namespace gangway::runtime
