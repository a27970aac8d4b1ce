#include "core/Allocator.h"

#include "core/Activity.h"
#include "core/Settings.h"

#include <algorithm>
#include <bit>

namespace gangway::runtime {
namespace {

/// With this many blocks of a size held up by other queues, waiting beats allocating more.
constexpr std::size_t MaxBlocksInFlight = 8;

/// The driver's own figure moves in large steps, so smaller changes than this are not believed.
constexpr std::size_t FreeMemoryNoise = 64 * MiB;

} // namespace

std::size_t roundToSizeClass(std::size_t Bytes, std::size_t Smallest) {
  const std::size_t Step = std::clamp(std::bit_floor(Bytes) / 8, Smallest, 2 * MiB);
  return std::max((Bytes + Step - 1) & -Step, Smallest);
}

void *allocateForRuntime(Device &Dev, MemoryKind Kind, std::size_t Bytes) {
  const bool IsPinned = Kind == MemoryKind::Pinned;
  Span Allocating([&] {
    return Activity{.Kind = IsPinned ? ActivityKind::AllocatePinned : ActivityKind::Allocate,
                    .IsImplicit = true,
                    .Name = IsPinned ? "(runtime: pinned buffer)" : "(runtime)",
                    .Bytes = Bytes};
  });
  void *Memory = Dev.allocate(Kind, Bytes);
  if (!Memory)
    fail(Error::OutOfMemory, format("out of %s memory: the runtime needs %zu bytes of its own",
                                    IsPinned ? "pinned host" : "device", Bytes));
  Allocating.setDeviceAddress(Memory);
  return Memory;
}

void freeOnDevice(Device &Dev, void *Start, std::size_t Bytes) {
  const Span Freeing([&] {
    return Activity{
        .Kind = ActivityKind::Free, .IsImplicit = true, .Bytes = Bytes, .OnDevice = Start};
  });
  Dev.deallocate(MemoryKind::Device, Start);
}

Allocator::Allocator(Device &Dev, QueueSet &Queues, std::size_t TotalMemory)
    : Dev(Dev), Queues(Queues), IsChecked(Dev.checksBounds()),
      MaxCachedBytes(settings().CacheBytes.value_or(TotalMemory / 4)) {}

bool Allocator::isReadyFor(const Cached &C, const Queue &User) const {
  if (C.ReleasedAt <= User.followed())
    return true;
  if (C.OnlyUser)
    return C.OnlyUser == &User || C.OnlyUser->hasFinished(C.ReleasedAt);
  return Queues.haveFinished(C.ReleasedAt, &User);
}

char *Allocator::takeReady(std::size_t Bytes, const Queue &User) {
  std::vector<Cached> &List = BySize[Bytes];
  const auto Latest = std::find_if(List.rbegin(), List.rend(),
                                   [&](const Cached &C) { return isReadyFor(C, User); });
  if (Latest == List.rend())
    return nullptr;
  char *Start = Latest->Start;
  List.erase(std::prev(Latest.base()));
  CachedBytes -= Bytes;
  return Start;
}

/// Each use of a queue here may issue withheld work, which may allocate too.
char *Allocator::reuse(std::size_t Bytes, Queue &User) {
  char *Start = takeReady(Bytes, User);
  if (!Start && !BySize[Bytes].empty() && Queues.pollProgramsWork())
    Start = takeReady(Bytes, User);
  if (!Start && BySize[Bytes].size() >= MaxBlocksInFlight) {
    User.followAll();
    Start = takeReady(Bytes, User);
  }
  if (Start && IsChecked)
    Dev.discard(Start, Bytes, User.use());
  return Start;
}

char *Allocator::allocateNew(std::size_t Bytes, bool IsImplicit) {
  Span Allocating([&] {
    return Activity{.Kind = ActivityKind::Allocate, .IsImplicit = IsImplicit, .Bytes = Bytes};
  });
  if (CachedBytes > MaxCachedBytes)
    emptyCache();
  void *Start = Dev.allocate(MemoryKind::Device, Bytes);
  if (!Start && CachedBytes != 0) {
    emptyCache();
    Start = Dev.allocate(MemoryKind::Device, Bytes);
  }
  Allocating.setDeviceAddress(Start);
  return static_cast<char *>(Start);
}

Block Allocator::allocate(std::size_t Bytes, Queue &User, bool IsImplicit) {
  if (Bytes > PTRDIFF_MAX)
    return {};
  Bytes = IsChecked ? std::max<std::size_t>(Bytes, 1) : roundToSizeClass(Bytes, BlockAlignment);
  reclaimParked();
  char *Start = reuse(Bytes, User);
  if (!Start)
    Start = allocateNew(Bytes, IsImplicit);
  if (!Start)
    return {};
  if (const std::optional<unsigned char> Value = settings().FillByte)
    Dev.fill(Start, *Value, Bytes, User.use());
  LiveBytes += Bytes;
  return {Start, Bytes};
}

void Allocator::release(Block B, const Queue *OnlyUser) {
  if (!B.Start)
    return;
  LiveBytes -= B.Bytes;
  CachedBytes += B.Bytes;
  if (Queues.synchronous().withheld() || Queues.synchronous().isIssuing())
    Parked.push_back(B);
  else
    BySize[B.Bytes].push_back({B.Start, Queues.now(), OnlyUser});
  if (!settings().CachesMemory)
    emptyCache();
}

void Allocator::cacheParked() {
  if (Queues.synchronous().isIssuing())
    return;
  Queues.synchronous().issueWithheld();
  for (const Block &B : Parked)
    BySize[B.Bytes].push_back({B.Start, Queues.now(), nullptr});
  Parked.clear();
}

void Allocator::emptyCache() {
  if (CachedBytes == 0)
    return;
  Queues.waitForAll(nullptr);
  reclaimParked();
  for (const auto &Entry : BySize)
    for (const Cached &C : Entry.second) {
      freeOnDevice(Dev, C.Start, Entry.first);
      CachedBytes -= Entry.first;
    }
  BySize.clear();
}

std::size_t Allocator::freeMemory() {
  const std::size_t Estimate = Dev.freeMemory() + CachedBytes + LiveBytes;
  if (Usable == 0 || std::max(Estimate, Usable) - std::min(Estimate, Usable) > FreeMemoryNoise)
    Usable = Estimate;
  return Usable - std::min(Usable, LiveBytes);
}

} // namespace gangway::runtime
