#include "transfer/CallbackStaging.h"

#include "core/Allocator.h"
#include "transfer/CopyTeam.h"
#include "transfer/Threads.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

constexpr std::size_t SmallestForTeam = 512 * KiB;

constinit std::atomic<bool> IsHostMemoryGone = false;

struct HostCopy {
  CopyJob::Way Going;
  Runs Host;
  char *Packed;
  Snapshot Source;
  HostAccess Access = *thisThread().Access;
};

void copyWithTeam(const HostCopy &Copy) {
  CopyJob Job(Copy.Going, pointerTo(Copy.Host.Host), Copy.Host.Bytes, Copy.Host.Bytes);
  Job.open(0, Copy.Packed);
  const TeamHelp Help(Job);
  for (Spinner Wait; !Job.isCopied(0);)
    if (!Job.copyPiece())
      Wait.spin();
}

void runHostCopy(void *Argument) {
  const std::unique_ptr<HostCopy> Copy(static_cast<HostCopy *>(Argument));
  if (IsHostMemoryGone && !Copy->Source)
    return;
  unblockFaults();
  const AccessGuard Guard(&Copy->Access);
  if (Copy->Host.Count == 1 && Copy->Host.Bytes >= SmallestForTeam)
    copyWithTeam(*Copy);
  else if (Copy->Going == CopyJob::Way::ToBuffers)
    pack(Copy->Packed, Copy->Host);
  else
    unpack(Copy->Host, Copy->Packed);
}

} // namespace

CallbackStaging::~CallbackStaging() {
  for (const Buffer &B : Buffers)
    if (B.Memory)
      Dev.deallocate(MemoryKind::Pinned, B.Memory);
}

/// Prefers a buffer that ties this queue to no other, and otherwise takes the least recently used.
CallbackStaging::Buffer &CallbackStaging::acquire(Queue &Q) {
  auto *B = std::ranges::find(Buffers, &Q, &Buffer::User);
  if (B == Buffers.end())
    B = std::ranges::find_if(Buffers, [](const Buffer &Candidate) {
      return !Candidate.User || Candidate.User->hasFinished(Candidate.UsedAt);
    });
  if (B == Buffers.end()) {
    B = std::ranges::min_element(Buffers, {}, &Buffer::UsedAt);
    Q.follow(*B->User);
  }
  if (!B->Memory)
    B->Memory = static_cast<char *>(allocateForRuntime(Dev, MemoryKind::Pinned, BufferBytes));
  return *B;
}

void CallbackStaging::upload(Queue &Q, char *To, const Runs &From, Snapshot Source) {
  Buffer &B = acquire(Q);
  const Runs Host = Source ? Runs{addressOf(Source->data()), Source->size()} : From;
  Dev.callHost(runHostCopy,
               new HostCopy{CopyJob::Way::ToBuffers, Host, B.Memory, std::move(Source)}, Q.use());
  scatter(Dev, Q.use(), To, B.Memory, From);
  B.noteUse(Q);
}

void CallbackStaging::download(Queue &Q, const Runs &To, const char *From) {
  constexpr std::size_t MaxStagedBytes = 16 * KiB;
  const std::size_t Bytes = To.Bytes * To.Count;
  char *Packed = Bytes <= MaxStagedBytes ? Q.stage(Bytes) : nullptr;
  Buffer *B = Packed ? nullptr : &acquire(Q);
  if (B)
    Packed = B->Memory;
  gather(Dev, Q.use(), Packed, From, To);
  Dev.callHost(runHostCopy, new HostCopy{CopyJob::Way::FromBuffers, To, Packed, nullptr}, Q.use());
  if (B)
    B->noteUse(Q);
}

void scatter(Device &Dev, Stream S, char *To, const char *Packed, const Runs &Shape) {
  if (Shape.Count == 1)
    Dev.copy(Direction::ToDevice, To, Packed, Shape.Bytes, S);
  else
    Dev.copyRows(Direction::ToDevice, To, Packed,
                 {Shape.Bytes, Shape.Count, Shape.Pitch, Shape.Bytes}, S);
}

void gather(Device &Dev, Stream S, char *Packed, const char *From, const Runs &Shape) {
  if (Shape.Count == 1)
    Dev.copy(Direction::ToHost, Packed, From, Shape.Bytes, S);
  else
    Dev.copyRows(Direction::ToHost, Packed, From,
                 {Shape.Bytes, Shape.Count, Shape.Bytes, Shape.Pitch}, S);
}

void setHostMemoryGone(bool IsGone) { IsHostMemoryGone = IsGone; }
bool isHostMemoryGone() { return IsHostMemoryGone; }

} // namespace gangway::runtime
