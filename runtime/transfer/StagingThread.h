// A device on which asynchronous transfers of ordinary memory never hold the host back.
//
// The driver can run host code in a stream's order, but each call stalls the stream for longer than
// a chunk takes to cross the bus, and a hundred of them fill its queue and block the host. So the
// staging thread stands in front of the real device, and keeps host work in a DeferredWork, with
// whatever is enqueued behind it. A stream with no deferred work is used directly.
//
// The driver cannot order the program's own CUDA calls with work that it has not seen, so the
// staging thread steps aside in a program that makes any.
#pragma once

#include "core/Device.h"
#include "transfer/DeferredWork.h"
#include "transfer/Pipeline.h"

#include <unordered_map>

namespace gangway::runtime {

class StagingThread final : public Device {
public:
  explicit StagingThread(Device &Real);

  /// Enqueues a large copy whose host side is ordinary memory, and returns the number of chunks.
  std::size_t carry(Direction D, char *To, const char *From, std::size_t Bytes, Stream S);
  /// Hands the real device all work so far, and all later work at once. Needs the device's lock.
  void stepAside();
  bool isAside() const { return !Ring; }

  void synchronize(Stream S) override;
  void synchronizeAll() override;
  bool isIdle(Stream S) override { return !Held.holds(S) && Real.isIdle(S); }
  void destroyEvent(Event E) override;
  void record(Event E, Stream S) override;
  bool recordAll(Event E) override { return Held.isEmpty() && Real.recordAll(E); }
  void waitFor(Event E, Stream S) override;
  void synchronize(Event E) override;
  bool isDone(Event E) override { return Held.isPast(recordOf(E)) && Real.isDone(E); }
  void copy(Direction D, void *To, const void *From, std::size_t Bytes, Stream S) override;
  void copyAll(Direction D, std::span<const Copy> All, Stream S) override;
  bool tryUpload(void *To, const void *From, std::size_t Bytes, Stream S) override {
    return !Held.holds(S) && Real.tryUpload(To, From, Bytes, S);
  }
  void copyRows(Direction D, void *To, const void *From, const Rows &R, Stream S) override;
  void fill(void *Start, unsigned char Value, std::size_t Bytes, Stream S) override;
  void prefetch(Direction D, const void *Start, std::size_t Bytes, Stream S) override;
  void callHost(void (*Function)(void *), void *Argument, Stream S) override;
  void launch(Kernel K, const gangway_shape &Shape, const KernelArguments &Arguments,
              Stream S) override;
  void launchAll(std::span<const Launch> All, Stream S) override {
    Held.holds(S) ? Device::launchAll(All, S) : Real.launchAll(All, S);
  }

  // The rest have nothing to do with the order of work.
  void *allocate(MemoryKind Kind, std::size_t Bytes) override { return Real.allocate(Kind, Bytes); }
  void deallocate(MemoryKind Kind, void *Start) override { Real.deallocate(Kind, Start); }
  std::size_t freeMemory() override { return Real.freeMemory(); }
  MemoryKind kindOf(const void *Pointer) override { return Real.kindOf(Pointer); }
  std::span<char> allocationAround(const void *Pointer) override {
    return Real.allocationAround(Pointer);
  }
  void *reserveFaultingRange(std::size_t Bytes) override {
    return Real.reserveFaultingRange(Bytes);
  }
  Stream createStream(StreamUse Use) override { return Real.createStream(Use); }
  void destroyStream(Stream S) override { Real.destroyStream(S); }
  Event createEvent(EventUse Use) override { return Real.createEvent(Use); }
  double secondsBetween(Event Start, Event End) override { return Real.secondsBetween(Start, End); }
  Module loadModule(const gangway_image &Image, const char *File) override {
    return Real.loadModule(Image, File);
  }
  void unloadModule(Module M) override { Real.unloadModule(M); }
  Kernel findKernel(Module M, const char *Name) override { return Real.findKernel(M, Name); }
  void *findSlot(Module M, const char *Name) override { return Real.findSlot(M, Name); }
  KernelProperties describe(Kernel K) override { return Real.describe(K); }
  unsigned residentBlocks(Kernel K, unsigned Threads) override {
    return Real.residentBlocks(K, Threads);
  }
  void raiseLimit(Limit L, std::size_t Bytes) override { Real.raiseLimit(L, Bytes); }
  void *nativeContext() override { return Real.nativeContext(); }
  void makeCurrent() override { Real.makeCurrent(); }
  bool wasReset() override { return Real.wasReset(); }

private:
  template <typename Call> void inTurn(Stream S, Call Enqueue);
  DeferredWork::Position recordOf(Event E);

  Device &Real;
  /// Once it is reserved, only the thread that runs the deferred work uses it. Stepping aside frees
  /// it.
  std::optional<Pipeline> Ring;
  std::mutex RecordsLock;
  std::unordered_map<Event, DeferredWork::Position>
      Records; ///< Each event's latest record among the deferred work.
  DeferredWork Held;
};

} // namespace gangway::runtime
