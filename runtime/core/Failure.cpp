#include "core/Failure.h"

#include "core/Activity.h"
#include "core/Device.h"
#include "core/Thread.h"
#include "core/Traps.h"

#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <iostream>
#include <pthread.h>
#include <set>
#include <thread>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): libgfortran's name.
extern "C" [[gnu::weak, gnu::visibility("default")]] void _gfortran_flush_i4(int *Unit);

namespace gangway::runtime {
namespace {

std::atomic<void (*)(char *)> ErrorRoutine;
std::atomic<ThreadState *> Reporter;
std::optional<int> CallbacksStatus; ///< What an error callback has given `exit`.
bool IsDriverInherited = false;

void flushProgramOutput() {
  // The standard streams may not be constructed yet.
  const std::ios_base::Init Streams;
  std::cout.flush();
  std::clog.flush();
  std::fflush(nullptr);
  if (!_gfortran_flush_i4)
    return;
  // This thread may be inside an I/O statement, and then holds that unit's lock for good.
  std::packaged_task<void()> Flush([] { _gfortran_flush_i4(nullptr); });
  const std::future<void> Done = Flush.get_future();
  std::thread(std::move(Flush)).detach();
  Done.wait_for(std::chrono::seconds(1));
}

/// Only the first thread to fail reports, so that messages do not mix.
void claimFailure() {
  ThreadState *First = nullptr;
  if (!Reporter.compare_exchange_strong(First, &thisThread()))
    for (;;)
      pause();
}

std::string describeLastLaunch() {
  const ThreadState &Thread = thisThread();
  if (!Thread.LastKernel || (Thread.LastKernelSite == Thread.Site && !Thread.HasDroppedWait))
    return {};
  return format("%s: note: the last kernel launched was %s; with GANGWAY_ACC_SYNCHRONOUS=1 a fault "
                "is reported at the construct that causes it\n",
                locationOf(Thread.LastKernelSite).c_str(), Thread.LastKernel);
}

std::string describeLoadedPointers() {
  const ThreadState &Thread = thisThread();
  const gangway_pointers *Pointers = Thread.LastKernel ? Thread.LastKernelSite->pointers : nullptr;
  if (!Pointers || !Pointers->loaded)
    return {};
  return format("%s: note: %s goes through pointers that it loads from memory: %s. Their data is "
                "only copied where the loops bound it; otherwise it needs a clause, such as "
                "copy(s.p[0:length])\n",
                locationOf(Thread.LastKernelSite).c_str(), Thread.LastKernel, Pointers->loaded);
}

} // namespace

std::string format(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  const int Length = std::vsnprintf(nullptr, 0, Format, Arguments);
  va_end(Arguments);
  std::string Text(Length, '\0');
  va_start(Arguments, Format);
  std::vsnprintf(Text.data(), Text.size() + 1, Format, Arguments);
  va_end(Arguments);
  return Text;
}

std::string locationOf(const gangway_site *Site) {
  if (!Site)
    return "gangway";
  return Site->file ? format("%s:%u", Site->file, Site->line) : Site->function;
}

bool isReportingFailure() { return Reporter.load(std::memory_order_relaxed) == &thisThread(); }

void fail(Error Code, const std::string &Message, const std::string &Notes,
          std::size_t DriverCode) {
  const InsideRuntime Inside;
  const bool IsInCallback = isReportingFailure();
  if (!IsInCallback)
    claimFailure();
  flushProgramOutput();
  std::string Text = locationOf(thisThread().Site) + ": error: " + Message;
  std::fprintf(stderr, "%s\n%s", Text.c_str(), Notes.c_str());
  on_exit(
      [](int Status, void *) {
        CallbacksStatus = Status;
        thisThread().Generation = 0; // So that its next directive looks for a device.
      },
      nullptr);
  if (isObserved() && !IsInCallback)
    announce({.Kind = ActivityKind::Failure,
              .IsImplicit = true,
              .Name = Text.c_str(),
              .Code = Code,
              .DriverCode = DriverCode});
  if (auto *Routine = ErrorRoutine.load(); Routine && !IsInCallback)
    Routine(Text.data());
  flushProgramOutput();
  // Destructors would run more directives, on a device that is broken or locked.
  _exit(1);
}

void finishCallbacksExit() {
  if (!isReportingFailure() || !CallbacksStatus)
    return;
  flushProgramOutput();
  _exit(*CallbacksStatus);
}

void failAfterReset() {
  fail(Error::DeviceUnavailable, "the program has reset the GPU, so the data that was present is "
                                 "gone; call acc_shutdown before it uses the GPU again");
}

std::string explainFault(const void *FaultAddress) {
  return explainTraps(FaultAddress) + describeLoadedPointers() + describeLastLaunch();
}

void warn(const std::string &Message) {
  std::fprintf(stderr, "gangway: warning: %s\n", Message.c_str());
}

void warnOnce(const std::string &Message) {
  static std::mutex Lock;
  static auto *Given = new std::set<std::string>;
  const std::string Text = locationOf(thisThread().Site) + ": warning: " + Message;
  const std::lock_guard Guard(Lock);
  if (Given->insert(Text).second)
    std::fprintf(stderr, "%s\n", Text.c_str());
}

void noteDriverStarted() {
  pthread_atfork(nullptr, nullptr, [] { IsDriverInherited = true; });
}

void refuseInheritedDriver() {
  if (IsDriverInherited)
    fail(Error::DeviceUnavailable,
         "the child of a fork cannot use the GPU once its parent has; fork before the first "
         "directive or routine, or have the child exec a program");
}

void setErrorRoutine(void (*Routine)(char *)) { ErrorRoutine = Routine; }

void reportDeviceFailure(const std::string &Message, const void *FaultAddress) {
  fail(Error::Execution, Message, explainFault(FaultAddress));
}

} // namespace gangway::runtime
