#include "transfer/Threads.h"

#include <csignal>
#include <sched.h>

namespace gangway::runtime {

std::optional<pthread_t> startThread(const char *Name, void *(*Body)(void *), void *Argument) {
  // A bad address must still be reported.
  sigset_t Blocked;
  sigset_t Before;
  sigfillset(&Blocked);
  sigdelset(&Blocked, SIGSEGV);
  sigdelset(&Blocked, SIGBUS);
  pthread_sigmask(SIG_SETMASK, &Blocked, &Before);
  pthread_t Thread;
  const bool HasStarted = pthread_create(&Thread, nullptr, Body, Argument) == 0;
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  if (!HasStarted)
    return std::nullopt;
  pthread_setname_np(Thread, Name);
  return Thread;
}

void Spinner::spin() {
  // The thread that is awaited may need this core.
  if (++Turns % 1024 == 0)
    sched_yield();
#if defined(__SSE2__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

} // namespace gangway::runtime
