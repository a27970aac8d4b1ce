// The memory that emulated devices own, and the table that says what a kernel may touch.
//
// A device address is the address of the bytes behind it with one high bit set, which no CPU
// accepts. So the host faults on a device pointer as it would with a GPU, while a kernel's accesses
// are checked and have the bit cleared. Six more bits differ from one block to the next, so that a
// pointer which strays from one seldom lands in another. Pinned and managed memory have plain
// addresses.
#pragma once

#include "gangway/emulator/addresses.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

namespace gangway::emulator {

/// An address this near to a block has the same tag.
constexpr std::size_t FarthestStray = std::size_t{1} << 40;

constexpr std::size_t BlockAlignment = 256;

inline std::uintptr_t toInteger(const void *Address) {
  return reinterpret_cast<std::uintptr_t>(Address);
}

inline void *toPointer(std::uintptr_t Address) {
  return reinterpret_cast<void *>(Address); // NOLINT(performance-no-int-to-ptr)
}

/// Where the CPU finds the bytes at an address of any kind.
inline void *backing(const void *Address) { return toPointer(toInteger(Address) & BackingBits); }

/// Makes a wild value of any type: 1.5e16 as a float and 1.8e127 as a double. A NaN would pass the
/// usual test for a wrong answer, `fabs(got - want) > tolerance`.
constexpr unsigned char PoisonByte = 0x5A;

inline void poison(void *Address, std::size_t Bytes) { std::memset(Address, PoisonByte, Bytes); }
/// The same for all of an allocation, whose pages the host gets back if it is large.
void poisonAllocation(void *Address, std::size_t Bytes);

struct Range {
  std::uintptr_t Begin = 0;
  std::size_t Bytes = 0;

  std::uintptr_t end() const { return Begin + Bytes; }
  bool holds(std::uintptr_t Address, std::size_t Count = 1) const {
    return Address - Begin <= Bytes && Count <= Bytes - (Address - Begin);
  }
};

enum class Space : std::uint8_t {
  Device,
  Heap, ///< From malloc in a kernel.
  Pinned,
  Managed,
  Module, ///< A variable or a string of the device code.
};

struct Region : Range {
  Space Kind = Space::Device;
  unsigned Owner = 0;      ///< The device that allocated it.
  void *Storage = nullptr; ///< A plain pointer to an allocation, for leak checkers to follow.

  bool isOnDevice() const { return Kind == Space::Device || Kind == Space::Heap; }
};

/// The regions of all emulated devices. Any thread may call any member.
class AddressSpace {
public:
  /// Never destroyed, since modules unload during exit.
  static AddressSpace &get();

  /// Poisoned, aligned to 256 bytes and followed by a gap; null if the host has no room.
  void *allocate(Space Kind, unsigned Owner, std::size_t Bytes);
  /// Returns the size of the allocation, or nothing if none of that kind starts at Address.
  std::optional<std::size_t> deallocate(Space Kind, void *Address);
  void deallocateAll(Space Kind, unsigned Owner);

  void addModuleVariable(Range Variable);
  void removeModuleVariable(Range Variable);

  std::optional<Region> find(std::uintptr_t Address);
  /// The region that Address is closest to, if it is near enough to explain a stray access.
  std::optional<Region> findNear(std::uintptr_t Address);

private:
  std::mutex Lock;
  std::map<std::uintptr_t, Region> Regions;
  std::uintptr_t Blocks = 0; ///< Allocated on devices so far.
};

} // namespace gangway::emulator
