#include "transfer/Pipeline.h"

#include "core/Activity.h"
#include "core/Allocator.h"
#include "core/Settings.h"
#include "transfer/Threads.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

constexpr std::size_t SmallestChunk = 256 * KiB;

} // namespace

Pipeline::Pipeline(Device &Dev, std::size_t RingBytes, std::size_t BufferBytes)
    : Dev(Dev), BufferBytes(BufferBytes & -SmallestChunk),
      BufferCount(std::clamp<std::size_t>(RingBytes / BufferBytes, 2, CopyJob::MaxBuffers)) {}

Pipeline::~Pipeline() {
  for (const Buffer &B : Buffers)
    if (B.Memory) {
      Dev.destroyEvent(B.Moved);
      Dev.deallocate(MemoryKind::Pinned, B.Memory);
    }
}

/// Only the first chunk's filling and the last one's trip are not overlapped, which favours small
/// chunks; each costs two driver calls, which favours large ones.
std::size_t Pipeline::chunkBytesFor(std::size_t Bytes) const {
  return std::clamp((Bytes / 8) & -SmallestChunk, SmallestChunk, BufferBytes);
}

std::size_t Pipeline::chunkCountFor(std::size_t Bytes) const {
  return ((Bytes - 1) / chunkBytesFor(Bytes)) + 1;
}

void Pipeline::reserve(std::size_t Count) {
  for (; Reserved < std::min(Count, BufferCount); ++Reserved) {
    Buffer &B = Buffers[Reserved];
    B.Memory = static_cast<char *>(allocateForRuntime(Dev, MemoryKind::Pinned, BufferBytes));
    B.Moved = Dev.createEvent(Device::EventUse::Ordering);
  }
}

void Pipeline::noteIdle() {
  First = 0;
  for (Buffer &B : Buffers)
    B.MayBeMoving = false;
}

Pipeline::Buffer &Pipeline::bufferFor(std::size_t Chunk) {
  return Buffers[(First + Chunk) % BufferCount];
}

bool Pipeline::isIdle(const Buffer &B) { return !B.MayBeMoving || Dev.isDone(B.Moved); }

void Pipeline::enqueue(Direction D, char *To, const char *From, std::size_t Bytes, Buffer &B,
                       Stream S) {
  if (isObserved())
    announce({.Kind = ActivityKind::Chunk,
              .Bytes = Bytes,
              .OnDevice = D == Direction::ToDevice ? To : From});
  Dev.copy(D, To, From, Bytes, S);
  Dev.record(B.Moved, S);
  B.MayBeMoving = true;
}

void Pipeline::upload(char *To, const char *From, std::size_t Bytes, Stream S) {
  CopyJob Job(CopyJob::Way::ToBuffers, const_cast<char *>(From), Bytes, chunkBytesFor(Bytes));
  const std::size_t Chunks = Job.chunkCount();
  reserve(First + Chunks);
  const TeamHelp Help(Job);
  Spinner Wait;
  for (std::size_t Opened = 0, Sent = 0; Sent < Chunks;) {
    if (Opened < std::min(Chunks, Sent + BufferCount) && isIdle(bufferFor(Opened))) {
      Job.open(Opened, bufferFor(Opened).Memory);
      ++Opened;
    } else if (Sent < Opened && Job.isCopied(Sent)) {
      Buffer &B = bufferFor(Sent);
      enqueue(Direction::ToDevice, To + Job.offsetOf(Sent), B.Memory, Job.bytesOf(Sent), B, S);
      ++Sent;
    } else if (!Job.copyPiece()) {
      Wait.spin();
    }
  }
  First += Chunks;
}

void Pipeline::download(char *To, const char *From, std::size_t Bytes, Stream S, Caller Who) {
  // The stream's order already protects buffers from which uploads are still under way.
  First = 0;
  CopyJob Job(CopyJob::Way::FromBuffers, To, Bytes, chunkBytesFor(Bytes));
  const std::size_t Chunks = Job.chunkCount();
  reserve(Chunks);
  std::size_t Requested = 0;
  const auto RequestUpTo = [&](std::size_t End) {
    for (; Requested < std::min(Chunks, End); ++Requested) {
      Buffer &B = bufferFor(Requested);
      enqueue(Direction::ToHost, B.Memory, From + Job.offsetOf(Requested), Job.bytesOf(Requested),
              B, S);
    }
  };
  RequestUpTo(BufferCount);
  if (Who == Caller::Program) {
    // A long kernel may come first, during which the team should sleep.
    const Span Waiting([] { return Activity{.Kind = ActivityKind::Wait, .IsImplicit = true}; });
    Dev.synchronize(bufferFor(0).Moved);
  }
  const TeamHelp Help(Job);
  Spinner Wait;
  for (std::size_t Arrived = 0, Drained = 0; Drained < Chunks;) {
    if (Arrived < Requested && Dev.isDone(bufferFor(Arrived).Moved)) {
      Job.open(Arrived, bufferFor(Arrived).Memory);
      ++Arrived;
    } else if (Drained < Arrived && Job.isCopied(Drained)) {
      ++Drained;
      RequestUpTo(Drained + BufferCount);
    } else if (!Job.copyPiece()) {
      Wait.spin();
    }
  }
}

} // namespace gangway::runtime
