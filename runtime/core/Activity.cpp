#include "core/Activity.h"

#include "core/Runtime.h"
#include "core/Thread.h"

#include <array>
#include <mutex>

namespace gangway::runtime {
namespace {

constinit std::array<Observer *, 8> Observers{};
constinit std::mutex ObserversLock;
constinit std::atomic<unsigned> ThreadCount = 0;

} // namespace

void addObserver(Observer &O, Interest Wanted) {
  const std::lock_guard Guard(ObserversLock);
  Observers.at(ObserverCount) = &O;
  ++ObserverCount;
  if (Wanted == Interest::Details)
    HasDetailObserver = true;
}

void announce(const Activity &A, Phase At) {
  ThreadState &Thread = thisThread();
  if (Thread.Id == 0)
    Thread.Id = ++ThreadCount;
  const Occasion O{At, Thread.Site, Thread.VisitedDevice.value_or(currentDeviceNumber()),
                   Thread.Id};
  for (unsigned Index = 0, Count = ObserverCount; Index < Count; ++Index)
    Observers[Index]->observe(A, O);
}

} // namespace gangway::runtime
