#include "transfer/StagingThread.h"

#include "core/HostAccess.h"
#include "core/Settings.h"
#include "transfer/CallbackStaging.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace gangway::runtime {
namespace {

constexpr std::size_t RingBytes = 20 * MiB, BufferBytes = 4 * MiB;

/// Other queues get their turn after this much of a transfer.
constexpr std::size_t SliceBytes = 128 * MiB;

/// A launch's arguments, for after the caller's are gone.
class KeptArguments {
public:
  explicit KeptArguments(const KernelArguments &Given)
      : Sizes(Given.Sizes, Given.Sizes + Given.Count), StartsEarly(Given.StartsEarly) {
    for (unsigned Index = 0; Index < Given.Count; ++Index) {
      const auto *Value = static_cast<const char *>(Given.Values[Index]);
      Bytes.insert(Bytes.end(), Value, Value + Sizes[Index]);
    }
  }

  void launch(Device &Dev, Kernel K, const gangway_shape &Shape, Stream S) {
    std::vector<void *> Values;
    for (char *Next = Bytes.data(); const unsigned Size : Sizes)
      Values.push_back(std::exchange(Next, Next + Size));
    Dev.launch(K, Shape,
               {Values.data(), Sizes.data(), static_cast<unsigned>(Sizes.size()), StartsEarly}, S);
  }

private:
  std::vector<unsigned> Sizes;
  bool StartsEarly;
  std::vector<char> Bytes;
};

} // namespace

StagingThread::StagingThread(Device &Real)
    : Real(Real), Ring(std::in_place, Real, RingBytes, BufferBytes), Held(Real) {}

std::size_t StagingThread::carry(Direction D, char *To, const char *From, std::size_t Bytes,
                                 Stream S) {
  Held.awaitRoom();
  Ring->reserve();
  std::size_t Chunks = 0;
  for (std::size_t Done = 0; Done < Bytes; Done += SliceBytes) {
    const std::size_t Length = std::min(SliceBytes, Bytes - Done);
    Chunks += Ring->chunkCountFor(Length);
    Held.addWork(S, [=, this, Access = *thisThread().Access] {
      if (isHostMemoryGone())
        return;
      const AccessGuard Guard(&Access);
      if (D == Direction::ToHost) {
        Ring->download(To + Done, From + Done, Length, S, Pipeline::Caller::Runtime);
      } else {
        Ring->upload(To + Done, From + Done, Length, S);
        Real.synchronize(S); // The ring's next user may be another stream.
      }
      Ring->noteIdle();
    });
  }
  return Chunks;
}

void StagingThread::stepAside() {
  if (isAside())
    return;
  Held.awaitAll();
  Ring.reset();
}

template <typename Call> void StagingThread::inTurn(Stream S, Call Enqueue) {
  if (Held.holds(S))
    Held.addCall(S, Enqueue, {});
  else
    Enqueue();
}

void StagingThread::synchronize(Stream S) {
  Held.await(S);
  Real.synchronize(S);
}

void StagingThread::synchronizeAll() {
  Held.awaitAll();
  Real.synchronizeAll();
}

DeferredWork::Position StagingThread::recordOf(Event E) {
  if (Held.isEmpty())
    return {};
  const std::lock_guard Guard(RecordsLock);
  const auto Found = Records.find(E);
  return Found != Records.end() ? Found->second : DeferredWork::Position{};
}

void StagingThread::destroyEvent(Event E) {
  Held.awaitAll();
  Real.destroyEvent(E);
  const std::lock_guard Guard(RecordsLock);
  Records.erase(E);
}

void StagingThread::record(Event E, Stream S) {
  if (!Held.holds(S)) {
    Real.record(E, S);
    return;
  }
  const DeferredWork::Position Recorded = Held.addCall(S, [=, this] { Real.record(E, S); }, {});
  const std::lock_guard Guard(RecordsLock);
  Records[E] = Recorded;
}

// If E is recorded again before a wait leaves the deferred work, the wait is only longer than it
// need be: an event that is waited for belongs to one stream, and what the device has been given
// finishes.
void StagingThread::waitFor(Event E, Stream S) {
  const auto Wait = [=, this] { Real.waitFor(E, S); };
  if (const DeferredWork::Position Recorded = recordOf(E); Held.isPast(Recorded))
    inTurn(S, Wait);
  else
    Held.addCall(S, Wait, Recorded);
}

void StagingThread::synchronize(Event E) {
  Held.await(recordOf(E));
  Real.synchronize(E);
}

void StagingThread::copy(Direction D, void *To, const void *From, std::size_t Bytes, Stream S) {
  inTurn(S, [=, this] { Real.copy(D, To, From, Bytes, S); });
}

void StagingThread::copyAll(Direction D, std::span<const Copy> All, Stream S) {
  if (Held.holds(S))
    Held.addCall(
        S, [=, this, Kept = std::vector(All.begin(), All.end())] { Real.copyAll(D, Kept, S); }, {});
  else
    Real.copyAll(D, All, S);
}

void StagingThread::copyRows(Direction D, void *To, const void *From, const Rows &R, Stream S) {
  inTurn(S, [=, this] { Real.copyRows(D, To, From, R, S); });
}

void StagingThread::fill(void *Start, unsigned char Value, std::size_t Bytes, Stream S) {
  inTurn(S, [=, this] { Real.fill(Start, Value, Bytes, S); });
}

void StagingThread::prefetch(Direction D, const void *Start, std::size_t Bytes, Stream S) {
  inTurn(S, [=, this] { Real.prefetch(D, Start, Bytes, S); });
}

void StagingThread::callHost(void (*Function)(void *), void *Argument, Stream S) {
  if (isAside()) {
    Real.callHost(Function, Argument, S);
    return;
  }
  Held.awaitRoom();
  Held.addWork(S, [=] { Function(Argument); });
}

void StagingThread::launch(Kernel K, const gangway_shape &Shape, const KernelArguments &Arguments,
                           Stream S) {
  if (!Held.holds(S)) [[likely]] {
    Real.launch(K, Shape, Arguments, S);
    return;
  }
  Held.awaitRoom();
  Held.addCall(
      S, [=, this, Kept = KeptArguments(Arguments)]() mutable { Kept.launch(Real, K, Shape, S); },
      {});
}

} // namespace gangway::runtime
