// Work that is enqueued, as far as the program can tell, but that the device has not been given.
//
// Each stream has a line of steps, and one thread takes the lines in turn. For
//
//   #pragma acc update device(a[0:n]) async(1)
//   #pragma acc parallel loop async(1)
//
// the line is the transfer, which needs the stream to be idle, and then the call that launches.
// The thread starts with the first step, polls while a step waits for the device, and sleeps when
// there is none.
#pragma once

#include "core/Device.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <pthread.h>

namespace gangway::runtime {

/// Any thread may call any member.
class DeferredWork {
public:
  /// The moment at which a stream's steps up to a serial number have run. The default is past.
  struct Position {
    Stream Line = nullptr;
    std::uint64_t Serial = 0;
  };
  using Action = std::function<void()>;

  explicit DeferredWork(Device &Dev) : Dev(Dev) {}
  /// Every step has run.
  ~DeferredWork();
  DeferredWork(const DeferredWork &) = delete;
  DeferredWork &operator=(const DeferredWork &) = delete;

  /// Adds a call that only enqueues on S, and that must also come after another line's position.
  Position addCall(Stream S, Action Call, Position After);
  /// Adds work for the host, to be done once the device has finished all that precedes it on S.
  void addWork(Stream S, Action Work);

  bool isEmpty() const { return Count.load(std::memory_order_acquire) == 0; }
  bool holds(Stream S) { return !isPast({S, UINT64_MAX}); }
  bool isPast(Position P) { return isEmpty() || isPast(P, lock()); }
  void await(Position P);
  /// For the steps so far.
  void await(Stream S) { await({S, Clock}); }
  void awaitAll();
  /// Keeps a host that never waits from using up its memory.
  void awaitRoom();

private:
  using Guard = std::unique_lock<std::mutex>;

  /// What errors and reports need to know of the thread that added a step.
  struct Origin {
    gangway_site Site;
    const gangway_site *LastKernelSite;
    const char *LastKernel;
    unsigned DeviceNumber;
  };
  struct Step {
    Action Run;
    bool NeedsIdleStream;
    Position After;
    Origin From;
    std::uint64_t Serial;
  };

  Guard lock();
  bool isPast(Position P, const Guard &Held) const;
  Position add(Stream S, Action Run, bool NeedsIdleStream, Position After);
  template <typename Test> void awaitThat(Test IsOver);

  void serve();
  bool serveLines();
  bool serveLine(Stream S, std::deque<Step> &Line, Guard &Held);
  bool tryStep(Stream S, const Step &Next);

  Device &Dev;
  std::mutex Lock;
  std::condition_variable Added, Progressed;
  std::map<Stream, std::deque<Step>> Lines; ///< A step stays in its line until it has run.
  // These change only under the lock.
  std::atomic<std::size_t> Count = 0;
  std::atomic<std::uint64_t> Clock = 0;
  bool IsStopping = false;
  std::optional<pthread_t> Server;
};

} // namespace gangway::runtime
