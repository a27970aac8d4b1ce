// Streams and events whose work happens as late as possible, so that a missing wait shows.
//
// Nothing runs when it is enqueued. A thread that waits runs just the work that it waits for, and
// a poll runs one step. One lock covers the streams of all devices and is held while work runs.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace gangway::emulator {

struct WorkQueue;

/// The moment at which a queue has finished its first Steps steps. One without a queue is past.
struct Milestone {
  std::shared_ptr<WorkQueue> Queue;
  std::uint64_t Steps = 0;

  bool isReached() const;
};

/// How many steps of each other queue come before what a queue does next.
using Horizon = std::map<const WorkQueue *, std::uint64_t>;

struct QueuePosition {
  Milestone At;
  Horizon Follows;

  bool comesAfter(const Milestone &Earlier) const;
};

struct WorkQueue : std::enable_shared_from_this<WorkQueue> {
  struct Step {
    Milestone After;
    std::function<void()> Work;
  };

  std::deque<Step> Pending;
  std::atomic<std::uint64_t> Finished = 0;
  Horizon Follows; ///< Kept only while work runs at once.
};

struct EventRecord {
  using Clock = std::chrono::steady_clock;

  Milestone Latest;
  Horizon Follows;
  std::shared_ptr<Clock::time_point> Time = std::make_shared<Clock::time_point>();
};

class Streams {
public:
  /// From now on, work runs when it is enqueued. Queues still count as busy until a wait.
  void runAtOnce() { RunsAtOnce = true; }
  /// It is reached when something has waited for the queue's work so far.
  QueuePosition mark(WorkQueue &Queue);

  WorkQueue *create();
  void destroy(WorkQueue &Queue);

  void enqueue(WorkQueue &Queue, std::function<void()> Work);
  void record(EventRecord &Event, WorkQueue &Queue);
  void waitFor(const EventRecord &Event, WorkQueue &Queue);

  void finish(WorkQueue &Queue);
  void finish(const EventRecord &Event);
  /// The answer is from before the poll's own step, so pending work is seen at least once.
  bool poll(WorkQueue &Queue);
  bool poll(const EventRecord &Event);

  /// Finishes all work, and calls Action before any more can start.
  void whenIdle(const std::function<void()> &Action);

private:
  void append(WorkQueue &Queue, std::function<void()> Work);
  bool isPast(const Milestone &Goal) const;
  bool advance(const Milestone &Goal);
  void reach(const Milestone &Goal);

  /// Recursive, because the report of a kernel's fault may call back into the runtime.
  std::recursive_mutex Lock;
  std::vector<std::shared_ptr<WorkQueue>> Queues;
  bool InsideWork = false, RunsAtOnce = false;
};

} // namespace gangway::emulator
