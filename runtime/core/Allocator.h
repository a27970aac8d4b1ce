// A cache of device blocks, so that scratch that is created on every call costs no driver call.
//
// A block may be released while queued work still uses it. It is then reused only by work that
// must run later: on the same queue, or once the other queues have got that far. Withheld work
// may allocate when it is issued, so a block that it may still use is parked until then.
#pragma once

#include "core/Device.h"
#include "core/Queue.h"

#include <unordered_map>
#include <vector>

namespace gangway::runtime {

constexpr std::size_t BlockAlignment = 256;

struct Block {
  char *Start = nullptr;
  std::size_t Bytes = 0; ///< Rounded up.
};

/// Every member needs the device's lock.
class Allocator {
public:
  Allocator(Device &Dev, QueueSet &Queues, std::size_t TotalMemory);
  /// Every block has been released.
  ~Allocator() { emptyCache(); }
  Allocator(const Allocator &) = delete;
  Allocator &operator=(const Allocator &) = delete;

  /// For work on `User` from now on. Null if there is no room even with the cache given back.
  Block allocate(std::size_t Bytes, Queue &User, bool IsImplicit);
  /// `OnlyUser`, if given, is the only queue that has used the block.
  void release(Block B, const Queue *OnlyUser = nullptr);
  /// Issues the withheld work if any block is parked for it, so that those can be reused.
  void reclaimParked() {
    if (!Parked.empty()) [[unlikely]]
      cacheParked();
  }
  /// Waits for the queues, and gives every cached block back to the device.
  void emptyCache();

  /// Moves with every live block, and does not count the cache as used.
  std::size_t freeMemory();

private:
  struct Cached {
    char *Start;
    Ticket ReleasedAt;
    const Queue *OnlyUser;
  };

  void cacheParked();
  bool isReadyFor(const Cached &C, const Queue &User) const;
  char *takeReady(std::size_t Bytes, const Queue &User);
  char *reuse(std::size_t Bytes, Queue &User);
  char *allocateNew(std::size_t Bytes, bool IsImplicit);

  Device &Dev;
  QueueSet &Queues;
  bool IsChecked; ///< Overruns and stale contents are to show, so nothing is rounded or kept.
  std::size_t MaxCachedBytes;
  std::size_t LiveBytes = 0, CachedBytes = 0;
  std::size_t Usable = 0; ///< What was free with nothing of ours allocated.
  std::unordered_map<std::size_t, std::vector<Cached>> BySize; ///< Oldest first.
  std::vector<Block> Parked;
};

/// Memory without which the runtime cannot go on: stops the program if there is none.
void *allocateForRuntime(Device &Dev, MemoryKind Kind, std::size_t Bytes);
void freeOnDevice(Device &Dev, void *Start, std::size_t Bytes);

/// Few enough sizes for blocks to be reused, while wasting at most an eighth.
std::size_t roundToSizeClass(std::size_t Bytes, std::size_t Smallest);

} // namespace gangway::runtime
