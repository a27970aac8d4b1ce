// What each host thread has of its own: OpenACC's control variables, and where it is.
#pragma once

#include "gangway/abi.h"

#include <cstdint>
#include <mutex>
#include <optional>

namespace gangway::runtime {

class Context;
struct HostAccess;

enum class DeviceType : std::uint8_t { Host, Nvidia };

constexpr gangway_word InitialDefaultQueue = 0;

/// Trivially destructible, so that directives in static destructors can still use it.
struct ThreadState {
  // Empty until the program chooses; the environment and the build decide until then.
  std::optional<DeviceType> Type;
  std::optional<unsigned> DeviceNumber;
  gangway_word DefaultQueue = InitialDefaultQueue;

  /// The current device, or null for the host; valid while `Generation` is the runtime's.
  Context *Current = nullptr;
  std::uint64_t Generation = 0;

  std::optional<unsigned> VisitedDevice; ///< See DeviceVisit.

  const gangway_site *Site = nullptr;
  const HostAccess *Access = nullptr; ///< See AccessGuard.
  gangway_site Routine{};             ///< Stands in for a directive during a call of the API.
  const char *LastKernel = nullptr;
  const gangway_site *LastKernelSite = nullptr;
  unsigned RuntimeDepth = 0;    ///< See InsideRuntime.
  unsigned ElisionDepth = 0;    ///< See gangway_elision_begin.
  unsigned BurstDepth = 0;      ///< See gangway_burst_begin.
  std::uint64_t Stretches = 0;  ///< How often it has begun or resumed dropping waits.
  bool HasDroppedWait = false;  ///< The synchronous queue must be waited for when that ends.
  bool HasHeldLaunches = false; ///< An asynchronous queue must be flushed when the burst ends.
  unsigned Id = 0;              ///< From 1, given out when a report first needs it.
};

inline ThreadState &thisThread() {
  static constinit thread_local ThreadState State;
  return State;
}

/// While one of these lives, `new` takes ordinary memory even if the program's heap is managed.
/// Otherwise the runtime would call the device to get memory for a call to the device.
class InsideRuntime {
public:
  InsideRuntime() { ++thisThread().RuntimeDepth; }
  ~InsideRuntime() { --thisThread().RuntimeDepth; }
  InsideRuntime(const InsideRuntime &) = delete;
  InsideRuntime &operator=(const InsideRuntime &) = delete;
};

/// Its holder is inside the runtime. It is recursive, since callbacks may use the API.
class RuntimeMutex {
public:
  void lock() {
    Mutex.lock();
    ++thisThread().RuntimeDepth;
  }
  void unlock() {
    --thisThread().RuntimeDepth;
    Mutex.unlock();
  }

private:
  std::recursive_mutex Mutex;
};

inline bool isRoutine(const gangway_site *Site) { return !Site || !Site->file; }

inline bool isCompute(const gangway_site *Site) {
  return Site && Site->construct >= GANGWAY_PARALLEL && Site->construct <= GANGWAY_KERNELS;
}

/// For work that is done later, when a routine's site has been reused.
inline gangway_site copyOf(const gangway_site *Site) {
  if (!Site)
    return {.function = "gangway"};
  return {Site->module, Site->file, Site->function, Site->line, Site->construct, Site->pointers};
}

/// Makes errors and reports name a routine of the API.
inline gangway_site *enterRoutine(const char *Name, unsigned Construct = 0) {
  ThreadState &Thread = thisThread();
  Thread.Routine = {.function = Name, .construct = Construct};
  Thread.Site = &Thread.Routine;
  return &Thread.Routine;
}

} // namespace gangway::runtime
