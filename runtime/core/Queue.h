// Activity queues: a stream each, and a record of what work may still be running.
//
// Every piece of work takes a ticket from one clock for the device. So "all that was enqueued
// before this block was freed has finished" is a comparison of numbers, with no call to the device.
//
// All host threads share the synchronous queue. One thread may then use data that another has only
// just mapped, since its kernel runs behind that thread's upload.
//
// A stream that the program has seen may hold work of its own, which has no ticket. One that the
// program has made may also have been destroyed, which no call can find out. So such a stream is
// only touched for a directive that names its queue. Other waits are for the whole device.
#pragma once

#include "core/Device.h"
#include "core/HostAccess.h"
#include "core/KeptLaunches.h"
#include "core/Section.h"
#include "core/Thread.h"

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace gangway::runtime {

using Ticket = std::uint64_t;
using DeviceLock = std::unique_lock<RuntimeMutex>;

class QueueSet;

enum class WaitCause : std::uint8_t {
  OwnWork,     ///< A directive waits for what it has put on its queue.
  Named,       ///< `wait(1)`
  AllQueues,   ///< `wait`
  Housekeeping ///< The runtime waits for a queue that the directive does not speak of.
};

/// Work that belongs on a queue, and whose form depends on what comes next; see api/Fusion.cpp.
class WithheldWork {
public:
  virtual ~WithheldWork() = default;
  /// Puts it on the queue.
  virtual void issue() = 0;
  /// Says that nothing later reads the present block at these device addresses.
  virtual void noteDeleted(Range OnDevice) = 0;
  /// Says that a lazy block now has memory, which lies Shift bytes from its placeholders.
  virtual void noteAllocated(Address Placeholder, Address Shift) = 0;
};

/// Every member needs the device's lock.
class Queue {
public:
  Queue(Device &Dev, QueueSet &Set, gangway_word Number);
  ~Queue();
  Queue(const Queue &) = delete;
  Queue &operator=(const Queue &) = delete;

  /// The number by which the program last named it.
  gangway_word Number;
  bool isSynchronous() const { return Number == GANGWAY_ASYNC_SYNC; }

  /// The stream, for enqueuing one more piece of work.
  Stream use();
  Stream stream() const { return S; }
  Ticket latest() const { return Latest; }
  bool isBusy() const { return Oldest != 0; }
  /// Whether the work up to the ticket is known to have finished.
  bool hasFinished(Ticket T) const { return !isBusy() || T < Oldest; }

  /// Waits for the work so far. Other threads may use the device meanwhile if `Lock` is given.
  void wait(DeviceLock *Lock, WaitCause Cause = WaitCause::OwnWork);
  /// The same without blocking; true if the work has finished.
  bool poll();
  /// For a caller that has seen the work finish by other means.
  void noteFinished(Ticket T);
  /// Makes later work wait for the other queue's work so far.
  void follow(Queue &Other, WaitCause Cause = WaitCause::Housekeeping);
  void followAll();
  /// All work on any queue up to this ticket comes before this queue's later work.
  Ticket followed() const { return Followed; }

  /// Pinned memory that is the caller's until this queue's work has finished; null if it is full.
  char *stage(std::size_t Bytes);
  /// Enqueues a small copy from or to staged memory. It is held back until other work follows, so
  /// that the small items of a directive share one call to the device.
  void copy(Direction D, const Copy &New);
  /// With MayHold, the launch may be held back until other work follows, so that a chain of them
  /// shares one call to the device.
  void launch(const Launch &New, bool MayHold);
  bool hasChain() const { return !Chain.empty(); }
  /// Makes Work the queue's latest, to be issued before any other.
  void withhold(WithheldWork &Work);
  WithheldWork *withheld() const { return Withheld; }
  void issueWithheld() {
    if (Withheld) [[unlikely]] {
      IsIssuing = true;
      std::exchange(Withheld, nullptr)->issue();
      IsIssuing = false;
    }
  }
  bool isIssuing() const { return IsIssuing; }
  /// Hands the device all that is being held back.
  void flush() {
    if (Withheld || !Held.empty() || !Chain.empty())
      use();
  }
  /// Copies packed runs from staged memory to the host when a wait sees the work so far finished.
  void deliver(const Runs &To, const char *Staged);
  /// Unfinished work will write these host bytes.
  void noteHostWrite(Range R);
  bool writesHost(Range R) const;

  /// A zero in device memory, for kernels that count their finished gangs and then reset it.
  unsigned *counter();

  /// The program may put work of its own on the stream from now on.
  Stream expose();
  /// Uses the program's stream from now on.
  void adopt(Stream Given);

private:
  friend class QueueSet;

  struct Delivery {
    Runs To;
    const char *Staged;
    Ticket After;
    HostAccess Access;
  };

  void takeTicket();
  void handOver();
  void pollWithoutStream();
  bool mayHaveWork() const { return isBusy() || IsExposed; }
  bool mayTouchStream(WaitCause Cause) const;

  Device &Dev;
  QueueSet &Set;
  Stream Own, S;
  Event Marker = nullptr, Probe = nullptr;
  Ticket ProbedAt = 0; ///< 0 unless Probe is under way.
  bool IsExposed = false;
  bool IsForeign = false;        ///< The program has made the stream.
  Ticket Oldest = 0, Latest = 0; ///< Of the work that may be unfinished; Oldest is 0 if none is.
  Ticket Followed = 0;
  Ticket Presumed = 0; ///< The latest ticket for work of the program's own.

  char *Staging = nullptr;
  std::size_t StagingUsed = 0;
  // Held or Chain may have work, but never both. Withheld comes after either.
  WithheldWork *Withheld = nullptr;
  bool IsIssuing = false;
  KeptLaunches Chain;
  unsigned Streak = 0; ///< The launches since the queue was last known to be idle.
  std::vector<Copy> Held;
  Direction HeldWay = Direction::ToDevice;
  std::vector<Delivery> Deliveries;
  std::map<Address, Address> HostWrites; ///< Disjoint ranges, from begin to end.
  unsigned *Counter = nullptr;
};

class QueueSet {
public:
  explicit QueueSet(Device &Dev) : Dev(Dev), Synchronous(Dev, *this, GANGWAY_ASYNC_SYNC) {}

  Queue &synchronous() { return Synchronous; }
  /// `Number` is not negative, or is the synchronous queue's.
  Queue &get(gangway_word Number);
  /// Null if the queue has never been used.
  Queue *find(gangway_word Number);
  /// From now on, the queue shares its stream with no other number.
  Queue &separate(gangway_word Number);
  /// Whether the runtime has made the stream.
  bool owns(Stream S) const { return std::ranges::find(All, S, &Queue::Own) != All.end(); }
  /// The synchronous queue first. Waiting may let other threads add more.
  const std::vector<Queue *> &all() const { return All; }

  Ticket now() const { return Clock; }
  /// Whether the work up to the ticket has finished on every queue but `Except`.
  bool haveFinished(Ticket T, const Queue *Except) const;
  /// Gives a ticket to whatever the program has put on the streams that it has seen.
  void presumeProgramsWork();
  /// Finds out, without blocking, which of those have finished. False if there are none.
  bool pollProgramsWork();
  bool writesHost(Range R) const;
  /// Before the runtime itself reads those bytes for a region, in place of an upload.
  void waitForWritesTo(Range R);
  void waitForAll(DeviceLock *Lock);

  /// Lets an asynchronous queue keep its chain of launches from one region to the next. It gives
  /// the chain up when a directive uses another queue, since that may take the host long.
  void hold(Queue &Holder) { Holding = &Holder; }
  void releaseHeld(const Queue *Except = nullptr) {
    if (Holding && Holding != Except) [[unlikely]]
      std::exchange(Holding, nullptr)->flush();
  }

private:
  friend class Queue;

  Queue *create(std::unique_ptr<Queue> &Owner, gangway_word Number);

  /// Numbers that are this far apart share a stream, so that `async(i)` cannot use them all up.
  static constexpr std::size_t MaxQueues = 256;

  Device &Dev;
  Ticket Clock = 0;
  Queue *Holding = nullptr;
  std::size_t AsyncStagingBytes = 0;
  std::vector<Queue *> All{&Synchronous}, Busy, Exposed;
  Queue Synchronous;
  std::array<std::unique_ptr<Queue>, MaxQueues> Numbered;
  std::map<gangway_word, std::unique_ptr<Queue>> Separate;
};

/// Programs write the number itself: -1 as in LLVM's openacc.h, or -2 as in GCC's.
inline bool meansSynchronous(gangway_word Value) {
  return Value == GANGWAY_ASYNC_SYNC || Value == -2;
}

/// Turns the value of an async or wait clause into a queue's number, or stops the program.
gangway_word resolveQueueNumber(gangway_word Value);

/// Copies between runs in the program's memory and the same bytes packed together.
void pack(char *Packed, const Runs &From);
void unpack(const Runs &To, const char *Packed);

} // namespace gangway::runtime
