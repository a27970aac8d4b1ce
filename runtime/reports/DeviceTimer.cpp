#include "reports/DeviceTimer.h"

#include <chrono>

namespace gangway::runtime {
namespace {

/// Intervals that are left alone before the device is asked about the oldest.
constexpr std::size_t MaxPending = 64;

/// The driver gives times in single precision, so the origin moves along with the work.
constexpr double MaxSecondsFromOrigin = 1;

} // namespace

double hostTime() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Event DeviceTimer::mark(const Activity &A, Clock &C) {
  if (C.Spare.empty())
    C.Spare.push_back(A.Dev->createEvent(Device::EventUse::Timing));
  const Event E = C.Spare.back();
  C.Spare.pop_back();
  A.Dev->record(E, A.OnStream);
  return E;
}

void DeviceTimer::start(const Activity &A) {
  Clock &C = Clocks[A.Dev];
  if (!C.Origin) {
    // This ties the device's clock to the host's. A new stream has no work to wait behind.
    const Stream Idle = A.Dev->createStream(Device::StreamUse::Staging);
    C.Origin = A.Dev->createEvent(Device::EventUse::Timing);
    A.Dev->record(C.Origin, Idle);
    A.Dev->synchronize(Idle);
    C.OriginTime = hostTime();
    A.Dev->destroyStream(Idle);
  }
  C.Started = mark(A, C);
  C.StartedOn = A.OnStream;
}

void DeviceTimer::restart(Device &Dev) {
  if (const Clock &C = Clocks[&Dev]; C.Started)
    Dev.record(C.Started, C.StartedOn);
}

void DeviceTimer::stop(const Activity &A, Receiver Deliver) {
  Clock &C = Clocks[A.Dev];
  if (!C.Started)
    return;
  C.Pending.push_back({C.Started, mark(A, C), std::move(Deliver)});
  C.Started = nullptr;
  while (C.Pending.size() > MaxPending && A.Dev->isDone(C.Pending.front().End))
    deliverOldest(*A.Dev, C);
}

void DeviceTimer::deliverOldest(Device &Dev, Clock &C) {
  Interval &I = C.Pending.front();
  const double Offset = Dev.secondsBetween(C.Origin, I.Start);
  I.Deliver(C.OriginTime + Offset, Dev.secondsBetween(I.Start, I.End));
  if (Offset > MaxSecondsFromOrigin) {
    std::swap(C.Origin, I.Start);
    C.OriginTime += Offset;
  }
  C.Spare.insert(C.Spare.end(), {I.Start, I.End});
  C.Pending.pop_front();
}

void DeviceTimer::finish(Device *Dev) {
  for (auto &[Owner, C] : Clocks) {
    if ((Dev && Owner != Dev) || !C.Origin)
      continue;
    while (!C.Pending.empty()) {
      Owner->synchronize(C.Pending.front().End);
      deliverOldest(*Owner, C);
    }
    for (const Event E : C.Spare)
      Owner->destroyEvent(E);
    Owner->destroyEvent(C.Origin);
    C = {};
  }
}

} // namespace gangway::runtime
