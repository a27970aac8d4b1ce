#include "Analysis/Symbolic/Deadline.h"

#include <atomic>
#include <csignal>
#include <sys/time.h>

namespace gangway {
namespace {

std::atomic<isl_ctx *> Watched;

/// Zero stops the timer.
void startTimer(std::chrono::microseconds Length) {
  constexpr long PerSecond = 1'000'000;
  const itimerval Timer{.it_value = {Length.count() / PerSecond, Length.count() % PerSecond}};
  setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

} // namespace

void setDeadline(isl_ctx &Context, std::chrono::microseconds Allowed) {
  // NOLINTNEXTLINE(bugprone-signal-handler): isl_ctx_abort only sets a flag.
  std::signal(SIGVTALRM, [](int) { isl_ctx_abort(Watched); });
  startTimer(Allowed);
  Watched = &Context;
  isl_ctx_resume(&Context);
}

void clearDeadline(const isl_ctx &Context) {
  if (Watched != &Context)
    return;
  startTimer({});
  Watched = nullptr;
}

} // namespace gangway
