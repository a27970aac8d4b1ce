// Threads that copy between the program's memory and staging buffers. One core's memcpy is several
// times slower than the bus, so this is what bounds a transfer from ordinary memory.
//
// The threads start on first need, sleep when idle and never call the device. The caller copies
// too, so a job finishes even if none of them turns up, as in the child of a fork.
#pragma once

#include "core/HostAccess.h"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace gangway::runtime {

/// A copy that is cut into chunks, which take turns in a ring of buffers. Any thread may copy a
/// piece of a chunk that the job's owner has opened.
class CopyJob {
public:
  static constexpr unsigned MaxBuffers = 12;
  enum class Way : std::uint8_t { ToBuffers, FromBuffers };

  /// Unless the job is a single chunk, `ChunkBytes` is a multiple of 256 KiB.
  CopyJob(Way Going, char *Host, std::size_t Bytes, std::size_t ChunkBytes);

  std::size_t chunkCount() const { return (Bytes + ChunkBytes - 1) / ChunkBytes; }
  std::size_t offsetOf(std::size_t Chunk) const { return Chunk * ChunkBytes; }
  std::size_t bytesOf(std::size_t Chunk) const;

  /// Chunks open in order, each after the one MaxBuffers before it has been copied.
  void open(std::size_t Chunk, char *Buffer);
  bool isCopied(std::size_t Chunk) const;
  /// False if no open piece is left.
  bool copyPiece();
  bool isClaimed() const { return Claimed.load(std::memory_order_relaxed) >= Bytes; }

private:
  struct alignas(64) OpenChunk {
    char *Buffer = nullptr;
    std::atomic<std::size_t> Copied = 0;
  };

  const Way Going;
  char *const Host;
  const std::size_t Bytes, ChunkBytes, PieceBytes;
  const bool BypassesCache;
  const HostAccess *const Access = thisThread().Access; ///< That of the job's owner.
  alignas(64) std::atomic<std::size_t> Opened = 0;
  alignas(64) std::atomic<std::size_t> Claimed = 0;
  std::array<OpenChunk, MaxBuffers> Ring;
};

/// Has the team work on a job for as long as it lives, unless the team is busy with another.
class TeamHelp {
public:
  explicit TeamHelp(CopyJob &Job);
  ~TeamHelp();
  TeamHelp(const TeamHelp &) = delete;
  TeamHelp &operator=(const TeamHelp &) = delete;

private:
  bool HasTeam;
};

} // namespace gangway::runtime
