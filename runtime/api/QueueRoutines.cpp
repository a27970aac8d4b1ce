// The routines of openacc.h that test and wait for queues. On the host every queue is empty.
#include "core/Runtime.h"
#include "transfer/Threads.h"

#include <algorithm>
#include <openacc.h>

using namespace gangway::runtime;

namespace {

/// The device that a routine acts on: the current one, or the one with the given number.
struct Target {
  explicit Target(const char *Routine, std::optional<int> Number = std::nullopt)
      : Site(enterRoutine(Routine, GANGWAY_WAIT)) {
    if (!Number) {
      C = contextFor(Site);
    } else if (currentDeviceType() != DeviceType::Host) {
      Visit.emplace(*Number);
      C = &contextOf(*Number);
    }
  }

  const gangway_site *Site;
  std::optional<DeviceVisit> Visit;
  Context *C = nullptr;
};

int test(const Target &T, int Awaited) {
  if (!T.C)
    return 1;
  const DeviceLock Lock(T.C->Lock);
  Queue *Q = T.C->Queues.find(resolveQueueNumber(Awaited));
  return !Q || Q->poll();
}

int testAll(const Target &T) {
  if (!T.C)
    return 1;
  const DeviceLock Lock(T.C->Lock);
  return std::ranges::all_of(T.C->Queues.all(), &Queue::poll);
}

/// For every queue, if none is given.
void await(const Target &T, std::optional<gangway_word> Awaited, int Async = acc_async_sync) {
  if (!T.C)
    return;
  const gangway_queues Clauses{Async, Awaited ? 1 : GANGWAY_WAIT_ALL,
                               Awaited ? &*Awaited : nullptr};
  Operation(*T.C, T.Site, &Clauses).finish();
}

int awaitAny(const Target &T, int Count, const int *Awaited) {
  if (Count < 0)
    fail(Error::InvalidArgument, format("the count of queues, %d, is negative", Count));
  if (Count > 0 && !Awaited)
    fail(Error::InvalidNullPointer, "'wait_arg' is a null pointer");
  for (Spinner Wait;; Wait.spin()) {
    bool HasQueue = false;
    for (int Index = 0; Index < Count; ++Index) {
      if (meansSynchronous(Awaited[Index]))
        continue;
      if (test(T, Awaited[Index]))
        return Index;
      HasQueue = true;
    }
    if (!HasQueue)
      return -1;
  }
}

} // namespace

int acc_async_test(int Awaited) { return test(Target(__func__), Awaited); }
int acc_async_test_device(int Awaited, int Number) {
  return test(Target(__func__, Number), Awaited);
}
int acc_async_test_all() { return testAll(Target(__func__)); }
int acc_async_test_all_device(int Number) { return testAll(Target(__func__, Number)); }

void acc_wait(int Awaited) { await(Target(__func__), Awaited); }
void acc_wait_device(int Awaited, int Number) { await(Target(__func__, Number), Awaited); }
void acc_wait_async(int Awaited, int Async) { await(Target(__func__), Awaited, Async); }
void acc_wait_device_async(int Awaited, int Async, int Number) {
  await(Target(__func__, Number), Awaited, Async);
}
void acc_wait_all() { await(Target(__func__), std::nullopt); }
void acc_wait_all_device(int Number) { await(Target(__func__, Number), std::nullopt); }
void acc_wait_all_async(int Async) { await(Target(__func__), std::nullopt, Async); }
void acc_wait_all_device_async(int Async, int Number) {
  await(Target(__func__, Number), std::nullopt, Async);
}
void acc_async_wait(int Awaited) { acc_wait(Awaited); }
void acc_async_wait_all() { acc_wait_all(); }

int acc_wait_any(int Count, int Awaited[]) { return awaitAny(Target(__func__), Count, Awaited); }
int acc_wait_any_device(int Count, int Awaited[], int Number) {
  return awaitAny(Target(__func__, Number), Count, Awaited);
}

int acc_get_default_async() { return static_cast<int>(thisThread().DefaultQueue); }

void acc_set_default_async(int Async) {
  enterRoutine(__func__);
  setDefaultQueue(Async);
}

void *acc_get_cuda_stream(int Async) {
  const Target T(__func__);
  if (!T.C)
    return nullptr;
  T.C->shareWithCuda();
  const DeviceLock Lock(T.C->Lock);
  return T.C->Queues.get(resolveQueueNumber(Async)).expose();
}

int acc_set_cuda_stream(int Async, void *Foreign) {
  const Target T(__func__);
  if (!T.C)
    return 0;
  T.C->shareWithCuda();
  const DeviceLock Lock(T.C->Lock);
  Queue &Q = T.C->Queues.separate(resolveQueueNumber(Async));
  // The emulated device has no use for a stream of CUDA's.
  const bool IsUsable = T.C->Dev.nativeContext() || T.C->Queues.owns(static_cast<Stream>(Foreign));
  Q.adopt(IsUsable ? static_cast<Stream>(Foreign) : Q.stream());
  return 1;
}
