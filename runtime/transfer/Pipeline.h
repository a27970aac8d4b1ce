// Large synchronous transfers of ordinary memory. Chunks pass through a ring of pinned buffers:
// while the bus moves some, the copy team fills or drains the others. Only the calling thread
// talks to the device, and it uses the queue's own stream, so nothing else needs ordering.
#pragma once

#include "core/Device.h"
#include "core/Queue.h"
#include "transfer/CopyTeam.h"

#include <array>

namespace gangway::runtime {

/// Every member needs the device's lock.
class Pipeline {
public:
  Pipeline(Device &Dev, Queue &Q);
  ~Pipeline();
  Pipeline(const Pipeline &) = delete;
  Pipeline &operator=(const Pipeline &) = delete;

  /// Returns the number of chunks once the host's bytes have been read; the last may be under way.
  std::size_t upload(char *To, const char *From, std::size_t Bytes);
  /// Returns the number of chunks once the host's bytes have been written.
  std::size_t download(char *To, const char *From, std::size_t Bytes);

private:
  struct Buffer {
    char *Memory = nullptr;
    Event Moved = nullptr; ///< Recorded after the last copy that used it.
    Ticket UsedAt = 0;
  };

  std::size_t chunkBytesFor(std::size_t Bytes) const;
  Buffer &bufferFor(std::size_t Chunk);
  bool isIdle(const Buffer &B);
  void enqueue(Direction D, char *To, const char *From, std::size_t Bytes, Buffer &B);

  Device &Dev;
  Queue &Q;
  std::size_t BufferBytes, BufferCount;
  std::array<Buffer, CopyJob::MaxBuffers> Buffers;
  std::size_t First = 0; ///< The buffer of the current transfer's first chunk.
};

} // namespace gangway::runtime
