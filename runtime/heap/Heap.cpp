#include "heap/Heap.h"

#include "core/Runtime.h"
#include "heap/Pool.h"

#include <algorithm>

using namespace gangway::runtime;

namespace {

constexpr unsigned HeapModes =
    GANGWAY_MEMORY_MANAGED | GANGWAY_MEMORY_PINNED | GANGWAY_MEMORY_ZEROCOPY;
constexpr std::size_t SmallestSlab = 32 * MiB;

// Slabs are never given back, and each is at least an eighth of all before it, so they are few.
constinit std::array<Range, 256> Slabs{};
constinit std::atomic<std::size_t> SlabCount = 0;

struct ProgramHeap {
  RuntimeMutex Lock;
  Pool Blocks;
  std::shared_ptr<Device> Dev; ///< Keeps the memory valid across a shutdown.
  unsigned DeviceNumber = 0;
  MemoryKind Kind = MemoryKind::Pageable;
  std::size_t TotalBytes = 0;

  bool grow(std::size_t NeededBytes) {
    if (SlabCount == Slabs.size())
      return false;
    std::size_t Bytes = std::max({NeededBytes, SmallestSlab, (TotalBytes / 8) & -MiB});
    const DeviceVisit Visit(DeviceNumber);
    void *Start = Dev->allocate(Kind, Bytes);
    if (!Start && Bytes > NeededBytes)
      Start = Dev->allocate(Kind, Bytes = NeededBytes);
    if (!Start)
      return false;
    TotalBytes += Bytes;
    Blocks.addSlab(Slabs[SlabCount] = rangeOf(Start, Bytes));
    ++SlabCount;
    return true;
  }
};

enum class Verdict : std::uint8_t { Unknown, Wanted, NotWanted };

constinit std::atomic<Verdict> Decision = Verdict::Unknown;

ProgramHeap &heap() {
  const InsideRuntime Inside;
  static auto *Heap = new ProgramHeap;
  return *Heap;
}

/// Until a module has said which mode it was built for, nothing is decided.
void decide() {
  const InsideRuntime Inside;
  const unsigned Flags = programFlags();
  if (!(Flags & HeapModes))
    return;
  if (defaultDeviceType() != DeviceType::Nvidia) {
    Decision = Verdict::NotWanted;
    return;
  }
  std::shared_ptr<Device> Dev = contextOf(currentDeviceNumber()).SharedDevice;
  const std::lock_guard Guard(heap().Lock);
  if (!heap().Dev) {
    heap().Dev = std::move(Dev);
    heap().DeviceNumber = currentDeviceNumber();
    heap().Kind = Flags & GANGWAY_MEMORY_MANAGED ? MemoryKind::Managed : MemoryKind::Pinned;
  }
  Decision = Verdict::Wanted;
}

} // namespace

bool gangway_heap_is_wanted() {
  if (thisThread().RuntimeDepth != 0)
    return false;
  if (Decision == Verdict::Unknown)
    decide();
  return Decision == Verdict::Wanted;
}

void *gangway_heap_allocate(std::size_t Bytes, std::size_t Alignment) {
  if (Bytes > PTRDIFF_MAX / 2 || Alignment > PTRDIFF_MAX / 4)
    return nullptr;
  ProgramHeap &Heap = heap();
  const std::lock_guard Guard(Heap.Lock);
  Address Start = Heap.Blocks.allocate(Bytes, Alignment);
  if (Start == 0 && Heap.grow(Pool::slabBytesFor(Bytes + Alignment, Alignment)))
    Start = Heap.Blocks.allocate(Bytes, Alignment);
  return pointerTo(Start);
}

bool gangway_heap_owns(const void *Pointer) {
  const std::span Known(Slabs.data(), SlabCount.load(std::memory_order_acquire));
  return std::ranges::any_of(Known, [&](Range Slab) { return Slab.overlaps(rangeOf(Pointer, 1)); });
}

std::size_t gangway_heap_size_of(const void *Pointer) {
  const std::lock_guard Guard(heap().Lock);
  return heap().Blocks.sizeOf(addressOf(Pointer));
}

Range gangway::runtime::heapBlockAround(Address At) {
  const std::lock_guard Guard(heap().Lock);
  return heap().Blocks.blockAround(At);
}

void gangway_heap_free(void *Pointer) {
  const std::lock_guard Guard(heap().Lock);
  if (heap().Blocks.release(addressOf(Pointer)))
    return;
  enterRoutine("free");
  fail(Error::InvalidArgument, format("%p did not come from malloc, or is already free", Pointer));
}
