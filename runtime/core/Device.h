// What the runtime's core asks of a device. The CUDA device and the emulator both implement it.
//
// The interface is as thin as the CUDA driver's and has its rules: work on one stream runs in
// order, nothing orders two streams but events, and a call that takes a stream only enqueues. The
// present table, caching, staging and reports all live above it.
//
// Any thread may call any member at any time, the core's staging threads included. Running out of
// memory gives null. Every other failure goes to reportDeviceFailure, so there are no error codes.
#pragma once

#include "gangway/abi.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace gangway::runtime {

// Handles, which each device casts to and from its own types.
using Stream = struct OpaqueStream *;
using Event = struct OpaqueEvent *;
using Module = struct OpaqueModule *;
using Kernel = struct OpaqueKernel *;

enum class MemoryKind : std::uint8_t {
  Pageable, ///< Ordinary host memory, or an address that the device knows nothing about.
  Device,
  Pinned,  ///< Host memory that copies may use, and that kernels see at the same address.
  Managed, ///< Both sides use it, at the same address.
};

enum class Direction : std::uint8_t { ToDevice, ToHost, OnDevice };

enum class Limit : std::uint8_t { HeapBytes, StackBytes };

struct DeviceProperties {
  std::string Name, Vendor, Driver;
  std::size_t TotalMemory = 0;
  unsigned Multiprocessors = 1;
  unsigned ThreadsPerMultiprocessor = 2048;
  bool ReadsPageableMemory = false; ///< Kernels may use any host address.
  /// If not, the host faults on all managed memory from a launch until the driver has seen it end.
  bool HasConcurrentManagedAccess = true;
  bool IsBesideCuda = false; ///< The program is linked with CUDA, and may call it at any time.
  bool WantsStagingThread = false; ///< See transfer/StagingThread.h.
};

struct KernelProperties {
  unsigned MaxThreads = 1024; ///< In one block.
  unsigned Registers = 0;
  bool CanStartEarly = false; ///< As far as the device and the code's architecture go.
};

/// `Count` runs of `Bytes` bytes; each run starts a pitch after the one before.
struct Rows {
  std::size_t Bytes, Count, ToPitch, FromPitch;
};

constexpr std::size_t MaxCopiesAtOnce = 64;

struct Copy {
  char *To;
  const char *From;
  std::size_t Bytes;
};

/// As gangway_launch takes them. The device copies the values before `launch` returns.
struct KernelArguments {
  void **Values;
  const unsigned *Sizes;
  unsigned Count;
  bool StartsEarly = false; ///< The kernel itself waits for the one before it.
};

struct Launch {
  Kernel Code;
  gangway_shape Shape;
  KernelArguments Arguments;
};

/// One open device. The core finishes its work and frees what it made before destroying it.
class Device {
public:
  virtual ~Device() = default;

  /// Aligned to 256 bytes; null if there is no room. `Kind` is not Pageable.
  virtual void *allocate(MemoryKind Kind, std::size_t Bytes) = 0;
  virtual void deallocate(MemoryKind Kind, void *Address) = 0;
  /// Whether kernels are checked against the exact size of each allocation. If so, a cache should
  /// neither round sizes up nor split blocks.
  virtual bool checksBounds() { return false; }
  /// Says that device memory which a cache keeps holds nothing of value once S gets here.
  virtual void discard(void * /*Address*/, std::size_t /*Bytes*/, Stream /*S*/) {}
  /// Bytes of device memory that `allocate` could still give.
  virtual std::size_t freeMemory() = 0;
  /// Takes any address, also one inside a block.
  virtual MemoryKind kindOf(const void *Address) = 0;
  /// The whole allocation that holds the address; empty for pageable memory.
  virtual std::span<char> allocationAround(const void *Address) = 0;
  /// Addresses of which the first `Bytes` fault in any kernel, for pointers that must not be used.
  /// A failure that such a fault causes passes the address to reportDeviceFailure if it is known.
  virtual void *reserveFaultingRange(std::size_t Bytes) = 0;

  /// A stream for `UserWork` is also ordered with what the program gives CUDA's default stream.
  enum class StreamUse : std::uint8_t { UserWork, Staging };

  virtual Stream createStream(StreamUse Use) = 0;
  virtual void destroyStream(Stream S) = 0;
  /// Returns when the stream is empty, with the output of its kernels written.
  virtual void synchronize(Stream S) = 0;
  /// The same for every stream, the program's own included.
  virtual void synchronizeAll() = 0;
  /// Does not block. Repeated polls alone must be enough for the work to finish.
  virtual bool isIdle(Stream S) = 0;

  enum class EventUse : std::uint8_t { Ordering, Timing };
  virtual Event createEvent(EventUse Use) = 0;
  /// Waits that are already enqueued stay valid.
  virtual void destroyEvent(Event E) = 0;
  virtual void record(Event E, Stream S) = 0;
  /// The same for the work so far on every stream. False if the device cannot.
  virtual bool recordAll(Event /*E*/) { return false; }
  /// Later work on S waits for the latest `record` of E so far; recording again does not change
  /// that. E may belong to another device of the platform. One never recorded counts as done.
  virtual void waitFor(Event E, Stream S) = 0;
  virtual void synchronize(Event E) = 0;
  /// Polls, as isIdle does.
  virtual bool isDone(Event E) = 0;
  /// Both are done, and are for Timing.
  virtual double secondsBetween(Event Start, Event End) = 0;

  /// The host side is pinned or managed, and is read or written when the copy runs. OnDevice may
  /// name memory of another device of the platform.
  virtual void copy(Direction D, void *To, const void *From, std::size_t Bytes, Stream S) = 0;
  /// Up to MaxCopiesAtOnce copies, which may run in any order among themselves.
  virtual void copyAll(Direction D, std::span<const Copy> All, Stream S) {
    for (const Copy &C : All)
      copy(D, C.To, C.From, C.Bytes, S);
  }
  /// Lets the driver stage any host memory itself, which may block until the stream gets there.
  /// False if it has done nothing.
  virtual bool tryUpload(void * /*To*/, const void * /*From*/, std::size_t /*Bytes*/,
                         Stream /*S*/) {
    return false;
  }
  virtual void copyRows(Direction D, void *To, const void *From, const Rows &R, Stream S) = 0;
  virtual void fill(void *Address, unsigned char Value, std::size_t Bytes, Stream S) = 0;
  void zero(void *Address, std::size_t Bytes, Stream S) { fill(Address, 0, Bytes, S); }
  /// A hint to move managed memory.
  virtual void prefetch(Direction D, const void *Address, std::size_t Bytes, Stream S) = 0;
  /// Runs on any thread when the stream gets there. It never calls the device, and takes no lock
  /// that is held across a call to the device.
  virtual void callHost(void (*Function)(void *), void *Argument, Stream S) = 0;

  /// Fails if the image holds nothing that this device can run; `File` is for the message.
  virtual Module loadModule(const gangway_image &Image, const char *File) = 0;
  virtual void unloadModule(Module M) = 0;
  /// Null if there is none. A kernel stays valid for as long as its module.
  virtual Kernel findKernel(Module M, const char *Name) = 0;
  /// The device address of a pointer variable, which `copy` can then write; null if there is none.
  virtual void *findSlot(Module M, const char *Name) = 0;
  virtual KernelProperties describe(Kernel K) = 0;
  /// Blocks of that many threads that fit on one multiprocessor at once.
  virtual unsigned residentBlocks(Kernel K, unsigned Threads) = 0;
  virtual void launch(Kernel K, const gangway_shape &Shape, const KernelArguments &Arguments,
                      Stream S) = 0;

  /// The same as each launch in turn, which a device may have a cheaper way to do.
  virtual void launchAll(std::span<const Launch> All, Stream S) {
    for (const Launch &Each : All)
      launch(Each.Code, Each.Shape, Each.Arguments, S);
  }
  /// Never lowers the limit, and leaves it alone if it can no longer be changed.
  virtual void raiseLimit(Limit L, std::size_t Bytes) = 0;
  /// The CUcontext, or null.
  virtual void *nativeContext() { return nullptr; }
  /// Makes it the device of this thread's own CUDA calls. Any other member may do so too.
  virtual void makeCurrent() {}
  /// Whether the program has destroyed all that the device held, as cudaDeviceReset does. Once this
  /// has said so, waiting and freeing do nothing.
  virtual bool wasReset() { return false; }
};

/// The devices of one kind. Never destroyed, so that static destructors may still use it.
class Platform {
public:
  virtual unsigned deviceCount() = 0;
  /// Why there are no devices, as a phrase: "no NVIDIA driver was found".
  virtual std::string whyEmpty() = 0;
  /// Does not open the device.
  virtual DeviceProperties describe(unsigned Number) = 0;
  /// A device may be opened again after it has been destroyed.
  virtual std::unique_ptr<Device> open(unsigned Number) = 0;
  /// This thread's CUcontext, whoever chose it.
  virtual void *currentContext() { return nullptr; }
  virtual void restoreContext(void * /*Earlier*/) {}

protected:
  ~Platform() = default;
};

/// Defined by the core. Prints the message with the directive that this thread is executing, calls
/// the error callback, flushes the program's output and exits with status 1. Any thread may call
/// it, with any lock of the device held. `FaultAddress` is what a kernel failed to access.
[[noreturn]] [[gnu::visibility("default")]] void
reportDeviceFailure(const std::string &Message, const void *FaultAddress = nullptr);

} // namespace gangway::runtime

/// Defined by libgangway_emulator, which is linked with `-Wl,-u,gangway_emulator_platform`. The
/// core holds a weak reference, and uses the emulator instead of CUDA whenever it is resolved. That
/// needs no constructor, so it holds before any has run; and the linker exports the definition from
/// an executable that uses libgangway.so, because that library refers to it.
extern "C" [[gnu::visibility("default")]] gangway::runtime::Platform *gangway_emulator_platform();
