// Measures when launches and transfers run on the device, with a pair of events around each. The
// results are collected once the work has finished by itself, so that measuring adds no waits.
#pragma once

#include "core/Activity.h"

#include <deque>
#include <functional>
#include <map>
#include <vector>

namespace gangway::runtime {

/// Seconds on the host's steady clock.
double hostTime();

/// Its owner locks it.
class DeviceTimer {
public:
  /// `Start` is on hostTime's scale.
  using Receiver = std::function<void(double Start, double Seconds)>;

  /// At the start of the activity. The device's lock is held from here to `stop`.
  void start(const Activity &A);
  /// Leaves out what has happened since the start.
  void restart(Device &Dev);
  void stop(const Activity &A, Receiver Deliver);
  /// Delivers everything, and lets go of the device; of all devices if it is null.
  void finish(Device *Dev);

private:
  struct Interval {
    Event Start, End;
    Receiver Deliver;
  };
  struct Clock {
    Event Origin = nullptr;
    double OriginTime = 0;
    Event Started = nullptr;
    Stream StartedOn = nullptr;
    std::deque<Interval> Pending;
    std::vector<Event> Spare;
  };

  static Event mark(const Activity &A, Clock &C);
  static void deliverOldest(Device &Dev, Clock &C);

  std::map<Device *, Clock> Clocks;
};

} // namespace gangway::runtime
