// Most accesses of the host concern no device copy. This cache lets them pass without the checker's
// lock, which would make host code many times slower.
#pragma once

#include "emulator/Memory.h"

#include <array>
#include <atomic>

namespace gangway::emulator {

/// Any thread may ask. Only the holder of the checker's lock may change it.
class QuietPages {
public:
  static constexpr std::size_t PageBytes = 4096;

  enum class Quiet : std::uint8_t { Never, ForReads, Always };

  bool isQuiet(Range Bytes, Quiet Needed) const {
    const std::uintptr_t Page = Bytes.Begin / PageBytes;
    const Entry &Known = Entries[Page % Entries.size()];
    const std::uint64_t Level = Known.load(std::memory_order_relaxed) ^ keyOf(Page);
    return Level >= static_cast<unsigned>(Needed) && Level < Levels &&
           Bytes.Bytes <= PageBytes - Bytes.Begin % PageBytes;
  }

  /// Whether the page has been looked at since the last call of forget.
  bool knows(std::uintptr_t Page) const {
    return (Entries[Page % Entries.size()].load(std::memory_order_relaxed) ^ keyOf(Page)) < Levels;
  }

  void remember(std::uintptr_t Page, Quiet Level) {
    Entries[Page % Entries.size()].store(keyOf(Page) | static_cast<unsigned>(Level),
                                         std::memory_order_relaxed);
  }

  void forget() {
    if ((Epoch += Levels) != EpochLimit)
      return;
    for (Entry &Each : Entries)
      Each = 0;
    Epoch = Levels;
  }

private:
  /// From the high bits down: the number of a page, the epoch in which it was seen, and a Quiet.
  using Entry = std::atomic<std::uint64_t>;
  static constexpr std::uint64_t Levels = 4, EpochLimit = std::uint64_t{1} << 28;

  std::uint64_t keyOf(std::uintptr_t Page) const {
    return Page * EpochLimit | Epoch.load(std::memory_order_relaxed);
  }

  std::array<Entry, std::size_t{1} << 16> Entries = {};
  std::atomic<std::uint64_t> Epoch = Levels;
};

} // namespace gangway::emulator
