#include "emulator/Streams.h"

#include <algorithm>
#include <utility>

namespace gangway::emulator {
namespace {

Milestone endOf(WorkQueue &Queue) {
  return {Queue.shared_from_this(), Queue.Finished + Queue.Pending.size()};
}

} // namespace

bool Milestone::isReached() const { return !Queue || Queue->Finished >= Steps; }

bool QueuePosition::comesAfter(const Milestone &Earlier) const {
  const auto Known = Follows.find(Earlier.Queue.get());
  return Earlier.Queue == At.Queue || Earlier.isReached() ||
         (Known != Follows.end() && Known->second >= Earlier.Steps);
}

WorkQueue *Streams::create() {
  std::scoped_lock Guard(Lock);
  return Queues.emplace_back(std::make_shared<WorkQueue>()).get();
}

void Streams::destroy(WorkQueue &Queue) {
  std::scoped_lock Guard(Lock);
  Milestone End = endOf(Queue);
  reach(End);
  std::erase(Queues, End.Queue);
}

void Streams::enqueue(WorkQueue &Queue, std::function<void()> Work) {
  std::scoped_lock Guard(Lock);
  append(Queue, std::move(Work));
}

QueuePosition Streams::mark(WorkQueue &Queue) {
  std::scoped_lock Guard(Lock);
  Queue.Pending.push_back({{}, [] {}});
  return {endOf(Queue), Queue.Follows};
}

void Streams::record(EventRecord &Event, WorkQueue &Queue) {
  std::scoped_lock Guard(Lock);
  Event = {};
  append(Queue, [Time = Event.Time] { *Time = EventRecord::Clock::now(); });
  Event.Latest = endOf(Queue);
  if (RunsAtOnce) {
    Event.Follows = Queue.Follows;
    Event.Follows[&Queue] = Event.Latest.Steps;
  }
}

void Streams::waitFor(const EventRecord &Event, WorkQueue &Queue) {
  std::scoped_lock Guard(Lock);
  for (const auto &[Other, Steps] : Event.Follows)
    Queue.Follows[Other] = std::max(Queue.Follows[Other], Steps);
  if (!isPast(Event.Latest))
    Queue.Pending.push_back({Event.Latest, [] {}});
}

void Streams::finish(WorkQueue &Queue) {
  std::scoped_lock Guard(Lock);
  reach(endOf(Queue));
}

void Streams::finish(const EventRecord &Event) {
  std::scoped_lock Guard(Lock);
  reach(Event.Latest);
}

bool Streams::poll(WorkQueue &Queue) {
  std::scoped_lock Guard(Lock);
  return !advance(endOf(Queue));
}

bool Streams::poll(const EventRecord &Event) {
  std::scoped_lock Guard(Lock);
  return !advance(Event.Latest);
}

void Streams::whenIdle(const std::function<void()> &Action) {
  std::scoped_lock Guard(Lock);
  for (const auto &Queue : Queues)
    reach(endOf(*Queue));
  Action();
}

void Streams::append(WorkQueue &Queue, std::function<void()> Work) {
  if (RunsAtOnce && !InsideWork) {
    InsideWork = true;
    std::exchange(Work, [] {})();
    InsideWork = false;
  }
  Queue.Pending.push_back({{}, std::move(Work)});
}

/// Only the report of a fault gets here from inside some work. As on a GPU, the rest is then lost.
bool Streams::isPast(const Milestone &Goal) const { return Goal.isReached() || InsideWork; }

/// Runs one step that Goal depends on, or returns false if there is none.
bool Streams::advance(const Milestone &Goal) {
  if (isPast(Goal))
    return false;
  WorkQueue *Queue = Goal.Queue.get();
  while (!isPast(Queue->Pending.front().After))
    Queue = Queue->Pending.front().After.Queue.get();
  InsideWork = true;
  Queue->Pending.front().Work();
  InsideWork = false;
  Queue->Pending.pop_front();
  ++Queue->Finished;
  return true;
}

void Streams::reach(const Milestone &Goal) {
  while (advance(Goal)) {
  }
}

} // namespace gangway::emulator
