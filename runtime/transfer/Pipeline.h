// Large transfers of ordinary memory. Chunks pass through a ring of pinned buffers: while the bus
// moves some, the copy team fills or drains the others. Only the calling thread talks to the
// device, and it uses the queue's own stream, so nothing else needs ordering.
#pragma once

#include "core/Device.h"
#include "transfer/CopyTeam.h"

#include <array>

namespace gangway::runtime {

/// One thread uses it at a time, and one stream until the next noteIdle.
class Pipeline {
public:
  /// Only the program's own waits are reported.
  enum class Caller : std::uint8_t { Program, Runtime };

  Pipeline(Device &Dev, std::size_t RingBytes, std::size_t BufferBytes);
  ~Pipeline();
  Pipeline(const Pipeline &) = delete;
  Pipeline &operator=(const Pipeline &) = delete;

  /// Allocates up to that many buffers now, and not when a transfer first needs them.
  void reserve(std::size_t Count = CopyJob::MaxBuffers);
  std::size_t chunkCountFor(std::size_t Bytes) const;

  /// Returns once the host's bytes have been read; the last chunks may be under way.
  void upload(char *To, const char *From, std::size_t Bytes, Stream S);
  /// Returns once the host's bytes have been written.
  void download(char *To, const char *From, std::size_t Bytes, Stream S, Caller Who);
  /// For a caller that knows that the stream has finished, which saves asking the device.
  void noteIdle();

private:
  struct Buffer {
    char *Memory = nullptr;
    Event Moved = nullptr; ///< Recorded after the last copy that used it.
    bool MayBeMoving = false;
  };

  std::size_t chunkBytesFor(std::size_t Bytes) const;
  Buffer &bufferFor(std::size_t Chunk);
  bool isIdle(const Buffer &B);
  void enqueue(Direction D, char *To, const char *From, std::size_t Bytes, Buffer &B, Stream S);

  Device &Dev;
  std::size_t BufferBytes, BufferCount;
  std::array<Buffer, CopyJob::MaxBuffers> Buffers;
  std::size_t First = 0; ///< The buffer of the current transfer's first chunk.
  std::size_t Reserved = 0;
};

} // namespace gangway::runtime
