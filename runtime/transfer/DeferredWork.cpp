#include "transfer/DeferredWork.h"

#include "core/Failure.h"
#include "core/Runtime.h"
#include "transfer/Threads.h"

#include <utility>

namespace gangway::runtime {
namespace {

constexpr std::size_t MaxSteps = 1 << 16;
constexpr std::chrono::microseconds TimeBeforeSleep(300), TimeBetweenPolls(30);

} // namespace

DeferredWork::~DeferredWork() {
  if (!Server)
    return;
  Guard Held = lock();
  IsStopping = true;
  Held.unlock();
  Added.notify_one();
  pthread_join(*Server, nullptr);
}

DeferredWork::Guard DeferredWork::lock() {
  refuseInheritedDriver(); // The child of a fork would wait for a thread that it does not have.
  return Guard(Lock);
}

bool DeferredWork::isPast(Position P, const Guard & /*Held*/) const {
  const auto Line = Lines.find(P.Line);
  return Line == Lines.end() || Line->second.empty() || Line->second.front().Serial > P.Serial;
}

DeferredWork::Position DeferredWork::add(Stream S, Action Run, bool NeedsIdleStream,
                                         Position After) {
  const ThreadState &Thread = thisThread();
  const Origin From{copyOf(Thread.Site), Thread.LastKernelSite, Thread.LastKernel,
                    currentDeviceNumber()};
  Guard Held = lock();
  if (!Server) {
    const auto Serve = [](void *Self) -> void * {
      static_cast<DeferredWork *>(Self)->serve();
      return nullptr;
    };
    Server = startThread("gangway-queues", Serve, this);
  }
  if (!Server) {
    Held.unlock();
    fail(Error::System, "the thread for asynchronous transfers cannot be started");
  }
  const Position New{S, ++Clock};
  Lines[S].push_back({std::move(Run), NeedsIdleStream, After, From, New.Serial});
  ++Count;
  Held.unlock();
  Added.notify_one();
  return New;
}

DeferredWork::Position DeferredWork::addCall(Stream S, Action Call, Position After) {
  return add(S, std::move(Call), /*NeedsIdleStream=*/false, After);
}

void DeferredWork::addWork(Stream S, Action Work) {
  add(S, std::move(Work), /*NeedsIdleStream=*/true, {});
}

template <typename Test> void DeferredWork::awaitThat(Test IsOver) {
  std::size_t Seen = 0;
  const auto Check = [&] {
    // Taking the lock on every turn would slow the thread that is awaited.
    const std::size_t Now = Count;
    return Now == 0 || (std::exchange(Seen, Now) != Now && IsOver(lock()));
  };
  if (spinUntil(Check, TimeBeforeSleep))
    return;
  Guard Held = lock();
  Progressed.wait(Held, [&] { return IsOver(Held); });
}

void DeferredWork::await(Position P) {
  if (!isEmpty())
    awaitThat([&](const Guard &Held) { return isPast(P, Held); });
}

void DeferredWork::awaitAll() {
  awaitThat([&](const Guard &) { return isEmpty(); });
}

void DeferredWork::awaitRoom() {
  if (Count >= MaxSteps)
    awaitThat([&](const Guard &) { return Count < MaxSteps / 2; });
}

void DeferredWork::serve() {
  const InsideRuntime Inside;
  for (;;) {
    if (spinUntil([&] { return !isEmpty() && serveLines(); }, TimeBeforeSleep))
      continue;
    while (!serveLines()) {
      Guard Held(Lock);
      if (IsStopping)
        return;
      if (isEmpty())
        Added.wait(Held);
      else
        Added.wait_for(Held, TimeBetweenPolls);
    }
  }
}

/// Returns whether any step ran.
bool DeferredWork::serveLines() {
  bool HasRun = false;
  Guard Held(Lock);
  for (auto Entry = Lines.begin(); Entry != Lines.end();) {
    HasRun |= serveLine(Entry->first, Entry->second, Held);
    Entry = Entry->second.empty() ? Lines.erase(Entry) : std::next(Entry);
  }
  return HasRun;
}

/// So that no line keeps the others waiting, a turn has one piece of work, and no step that is
/// added meanwhile.
bool DeferredWork::serveLine(Stream S, std::deque<Step> &Line, Guard &Held) {
  const std::uint64_t Last = Clock;
  bool HasRun = false;
  bool HasWorked = false;
  while (!Line.empty()) {
    const Step &Next = Line.front();
    if (Next.Serial > Last || (Next.NeedsIdleStream && HasWorked) || !isPast(Next.After, Held))
      break;
    Held.unlock();
    const bool IsDone = tryStep(S, Next);
    Held.lock();
    if (!IsDone)
      break;
    HasRun = true;
    HasWorked |= Next.NeedsIdleStream;
    Line.pop_front();
    --Count;
    Progressed.notify_all();
  }
  return HasRun;
}

bool DeferredWork::tryStep(Stream S, const Step &Next) {
  ThreadState &Thread = thisThread();
  Thread.Site = &Next.From.Site;
  Thread.LastKernelSite = Next.From.LastKernelSite;
  Thread.LastKernel = Next.From.LastKernel;
  Thread.DeviceNumber = Next.From.DeviceNumber;
  if (Next.NeedsIdleStream && !Dev.isIdle(S))
    return false;
  Next.Run();
  return true;
}

} // namespace gangway::runtime
