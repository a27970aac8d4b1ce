#include "transfer/CopyTeam.h"

#include "core/Section.h"
#include "core/Settings.h"
#include "transfer/Threads.h"

#include <algorithm>
#include <cstring>
#include <sched.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace gangway::runtime {
namespace {

constexpr std::size_t DefaultThreads = 12, MaxThreads = 64;

/// Waking a thread takes longer than a small transfer, and transfers tend to come in groups.
constexpr std::chrono::microseconds TimeBeforeSleep(1000);

/// Ordinary stores first read each line that they overwrite, which is a third of the traffic.
void copyPastCache(char *To, const char *From, std::size_t Bytes) {
#if defined(__SSE2__)
  constexpr std::size_t Line = 64;
  const std::size_t Head = std::min(Bytes, -addressOf(To) % Line);
  std::memcpy(To, From, Head);
  std::size_t Done = Head;
  for (; Done + Line <= Bytes; Done += Line) {
    const auto *Source = reinterpret_cast<const __m128i *>(From + Done);
    auto *Target = reinterpret_cast<__m128i *>(To + Done);
    __builtin_prefetch(From + Done + (32 * Line), 0, 2);
    for (std::size_t Part = 0; Part < Line / sizeof(__m128i); ++Part)
      _mm_stream_si128(Target + Part, _mm_loadu_si128(Source + Part));
  }
  std::memcpy(To + Done, From + Done, Bytes - Done);
  _mm_sfence();
#else
  std::memcpy(To, From, Bytes);
#endif
}

/// The caller included. A quarter of the cores are left alone, since a thread that is descheduled
/// in the middle of a piece holds up the whole transfer.
std::size_t wantedThreads() {
  if (settings().CopyThreads)
    return std::min(*settings().CopyThreads, MaxThreads);
  cpu_set_t Allowed;
  if (sched_getaffinity(0, sizeof Allowed, &Allowed) != 0)
    return 1;
  const std::size_t Cores = CPU_COUNT(&Allowed);
  return std::min(Cores - (Cores / 4), DefaultThreads);
}

class Team {
public:
  bool tryStart(CopyJob &NewJob) {
    if (IsTaken.exchange(true))
      return false;
    if (!HasThreads)
      startThreads();
    Job = &NewJob;
    ++Round;
    Round.notify_all();
    return true;
  }

  void finish() {
    Job = nullptr;
    for (Spinner Wait; Working != 0;)
      Wait.spin();
    IsTaken = false;
  }

private:
  void startThreads();

  void awaitRoundAfter(unsigned Seen) {
    spinUntil([&] { return Round != Seen; }, TimeBeforeSleep);
    Round.wait(Seen);
  }

  [[noreturn]] void work() {
    for (;;) {
      const unsigned Seen = Round;
      ++Working;
      if (CopyJob *Current = Job)
        for (Spinner Wait; !Current->isClaimed();)
          if (!Current->copyPiece())
            Wait.spin();
      --Working;
      awaitRoundAfter(Seen);
    }
  }

  std::atomic<bool> IsTaken = false;
  bool HasThreads = false;
  std::atomic<CopyJob *> Job = nullptr;
  alignas(64) std::atomic<unsigned> Round = 0;
  alignas(64) std::atomic<unsigned> Working = 0;
};

constinit Team TheTeam;

void Team::startThreads() {
  // The child of a fork has none of the threads, so it starts afresh.
  [[maybe_unused]] static const int ForkHandler =
      pthread_atfork(nullptr, nullptr, [] { new (&TheTeam) Team; });
  HasThreads = true;
  for (std::size_t Count = 1, Wanted = wantedThreads(); Count < Wanted; ++Count)
    if (const auto Thread =
            startThread("gangway-copy", [](void *) -> void * { TheTeam.work(); }, nullptr))
      pthread_detach(*Thread);
}

} // namespace

CopyJob::CopyJob(Way Going, char *Host, std::size_t Bytes, std::size_t ChunkBytes)
    : Going(Going), Host(Host), Bytes(Bytes), ChunkBytes(ChunkBytes),
      PieceBytes(Bytes <= 16 * MiB ? 64 * KiB : 256 * KiB),
      BypassesCache(Bytes >= settings().StreamingBytes) {}

std::size_t CopyJob::bytesOf(std::size_t Chunk) const {
  return std::min(ChunkBytes, Bytes - offsetOf(Chunk));
}

void CopyJob::open(std::size_t Chunk, char *Buffer) {
  OpenChunk &Entry = Ring[Chunk % MaxBuffers];
  Entry.Buffer = Buffer;
  Entry.Copied.store(0, std::memory_order_relaxed);
  Opened.store(offsetOf(Chunk) + bytesOf(Chunk), std::memory_order_release);
}

bool CopyJob::isCopied(std::size_t Chunk) const {
  return Ring[Chunk % MaxBuffers].Copied.load(std::memory_order_acquire) == bytesOf(Chunk);
}

bool CopyJob::copyPiece() {
  std::size_t Offset = Claimed.load(std::memory_order_relaxed);
  do {
    if (Offset >= Opened.load(std::memory_order_acquire))
      return false;
  } while (!Claimed.compare_exchange_weak(Offset, Offset + PieceBytes, std::memory_order_relaxed));

  OpenChunk &Entry = Ring[Offset / ChunkBytes % MaxBuffers];
  const std::size_t Length = std::min(PieceBytes, Bytes - Offset);
  char *To = Entry.Buffer + (Offset % ChunkBytes);
  char *From = Host + Offset;
  if (Going == Way::FromBuffers)
    std::swap(To, From);
  const AccessGuard Guard(Access);
  if (BypassesCache)
    copyPastCache(To, From, Length);
  else
    std::memcpy(To, From, Length);
  Entry.Copied.fetch_add(Length, std::memory_order_release);
  return true;
}

TeamHelp::TeamHelp(CopyJob &Job) : HasTeam(TheTeam.tryStart(Job)) {}

TeamHelp::~TeamHelp() {
  if (HasTeam)
    TheTeam.finish();
}

} // namespace gangway::runtime
