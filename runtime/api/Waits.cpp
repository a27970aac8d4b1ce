// The entry points of abi.h for waits that are dropped, for launches that are held back, and for
// the waits of a directive that the device does not carry out.
#include "core/Runtime.h"
#include "data/LoadedPointers.h"

#include <algorithm>
#include <atomic>
#include <utility>

using namespace gangway::runtime;

namespace {

/// Whether some callee, or one of theirs, could tell that a kernel is still running. A function
/// that calls itself by way of another file is taken to.
bool canTell(gangway_calls &Calls, unsigned Depth) {
  enum Verdict : std::uint8_t { Unknown, Can, Cannot };
  constexpr unsigned DeepestCall = 32;
  const std::atomic_ref Known(Calls.verdict);
  if (Known.load(std::memory_order_relaxed) == Unknown) {
    const auto Tells = [&](const gangway_callee &Each) {
      return !Each.calls || Each.calls->self != Each.function || Depth == DeepestCall ||
             canTell(*Each.calls, Depth + 1);
    };
    Known.store(std::ranges::any_of(std::span(Calls.callees, Calls.callee_count), Tells) ? Can
                                                                                         : Cannot,
                std::memory_order_relaxed);
  }
  return Known.load(std::memory_order_relaxed) == Can;
}

void releaseHeldLaunches() {
  if (!std::exchange(thisThread().HasHeldLaunches, false))
    return;
  if (Context *C = currentContext()) {
    const DeviceLock Lock(C->Lock);
    C->Queues.releaseHeld();
  }
}

} // namespace

int gangway_elision_begin() {
  thisThread().Stretches += thisThread().ElisionDepth++ == 0;
  return 0;
}

void gangway_elision_end(int * /*Unused*/) {
  if (--thisThread().ElisionDepth == 0)
    gangway_settle();
}

int gangway_elision_begin_if(gangway_calls *Calls) {
  if (canTell(*Calls, 0))
    return 0;
  gangway_elision_begin();
  return 1;
}

void gangway_elision_end_if(const int *HasBegun) {
  if (*HasBegun)
    gangway_elision_end(nullptr);
}

int gangway_burst_begin() {
  ++thisThread().BurstDepth;
  return 0;
}

void gangway_burst_end(int * /*Unused*/) {
  if (--thisThread().BurstDepth == 0)
    releaseHeldLaunches();
}

gangway_depths gangway_elision_pause() {
  gangway_settle();
  return {std::exchange(thisThread().ElisionDepth, 0), std::exchange(thisThread().BurstDepth, 0)};
}

void gangway_elision_resume(const gangway_depths *Paused) {
  ++thisThread().Stretches;
  thisThread().ElisionDepth = Paused->elisions;
  thisThread().BurstDepth = Paused->bursts;
}

int gangway_has_dropped_wait() { return thisThread().HasDroppedWait; }

void gangway_settle() {
  releaseHeldLaunches();
  ThreadState &Thread = thisThread();
  if (!std::exchange(Thread.HasDroppedWait, false))
    return;
  // A fault that shows now may be that of any kernel since the last wait.
  enterRoutine("gangway");
  if (Context *C = currentContext()) {
    DeviceLock Lock(C->Lock);
    C->Lazy.allocateAll();
    C->Queues.synchronous().wait(&Lock);
  }
}

int gangway_leads_to_device(gangway_word Slot, gangway_size Stride, int IsVariable) {
  Context *C = currentContext();
  if (!C)
    return 0;
  const DeviceLock Lock(C->Lock);
  return leadsToDevice(*C, Slot, Stride, IsVariable != 0);
}

void gangway_skip(const char *File, unsigned Line, const gangway_queues *Clauses, int RunsOnHost) {
  // A program may say `if(has_gpu)`, so this must not be what opens a device.
  Context *C = thisThread().Current ? currentContext() : nullptr;
  if (!C)
    return;
  gangway_settle();
  if (!Clauses)
    return;
  gangway_site *Site = enterRoutine("gangway", GANGWAY_WAIT);
  Site->file = File;
  Site->line = Line;
  // Work on the host can follow a queue only by waiting for it.
  const auto Await = [&](gangway_queues Order) {
    if (RunsOnHost)
      Order.async = GANGWAY_ASYNC_SYNC;
    const Operation Waiting(*C, Site, &Order);
  };
  Await(*Clauses);
  if (RunsOnHost && Clauses->async != GANGWAY_ASYNC_SYNC)
    Await({GANGWAY_ASYNC_SYNC, 1, &Clauses->async});
}
