// The runtime's own threads, and how they wait for each other.
#pragma once

#include <chrono>
#include <optional>
#include <pthread.h>

namespace gangway::runtime {

/// Empty if the system allows no more threads. The program's signals never go to the new one.
std::optional<pthread_t> startThread(const char *Name, void *(*Body)(void *), void *Argument);

/// For a loop that waits for another thread or for the device.
class Spinner {
public:
  void spin();

private:
  unsigned Turns = 0;
};

/// For a wait that is often shorter than waking a thread takes. False if the time runs out.
template <typename Test> bool spinUntil(Test IsOver, std::chrono::microseconds Limit) {
  const auto End = std::chrono::steady_clock::now() + Limit;
  for (Spinner Wait; !IsOver(); Wait.spin())
    if (std::chrono::steady_clock::now() >= End)
      return false;
  return true;
}

} // namespace gangway::runtime
