// One open device with everything that the runtime keeps for it, all under one lock.
#pragma once

#include "core/Allocator.h"
#include "core/Modules.h"
#include "core/PresentTable.h"
#include "core/Queue.h"
#include "core/Scope.h"
#include "core/Traps.h"
#include "transfer/StagingThread.h"
#include "transfer/Transfers.h"

#include <deque>
#include <map>

namespace gangway::runtime {

class Context {
public:
  Context(unsigned Number, std::shared_ptr<Device> Opened, DeviceProperties Properties);
  /// Finishes the queues' work, and frees all of the device's data.
  ~Context();
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;

  /// Whether a kernel or the program may have given the device's copy of the pointer at Slot, in
  /// Holder, a value that the runtime does not know.
  bool mayHaveOwnValue(const Mapping &Holder, Address Slot) const {
    const auto Known = Table.Attachments.find(Slot);
    if (Known == Table.Attachments.end())
      return Holder.mayBeFilledAt(Slot) || PointerStores != 0;
    return Known->second.PointerStores != PointerStores ||
           (Known->second.IsIdle && Holder.HasEscaped);
  }
  /// Whether kernels use the address as it is, so that data clauses have nothing to do for it.
  bool isShared(const void *Pointer);
  /// Whether a kernel could use the address, and the host too.
  bool bothSidesReach(const void *Pointer);

  void setProgramFlags(unsigned Flags);

  /// The program may give the device work of its own from now on; see StagingThread.
  void shareWithCuda();
  bool isBesideCuda() const { return IsBesideCuda.load(std::memory_order_relaxed); }
  /// Whether the program has reset the device. What it held can then only be deleted.
  bool noticeReset();
  /// Whether any data is present, or allocated with acc_malloc.
  bool holdsProgramsData();

  /// Whether the calling thread may leave the synchronous queue busy, as far as the program goes.
  /// TransfersBefore is the number of synchronous transfers when its directive began.
  bool mayDropWait(std::uint64_t TransfersBefore) const;
  /// Notes that the calling thread uses the device.
  void noteThread() {
    if (LastThread != &thisThread()) [[unlikely]]
      HasSeveralThreads |= std::exchange(LastThread, &thisThread()) != nullptr;
  }
  bool hasSeveralThreads() const { return HasSeveralThreads; }
  /// Whether the calling thread's synchronous regions may be withheld; see api/Fusion.h.
  bool mayFuse() const;

  /// Stops the program, naming the variable, if there is no room.
  Block allocate(std::size_t Bytes, Queue &User, Label What);
  /// Gives the host range a device copy, with both counts at zero and nothing in it.
  Mapping &createMapping(Range Host, Address Base, Queue &User, Label What, bool MayBeLazy = false);
  void deleteMapping(Mapping &M, bool IsImplicit);
  /// Stops the program, showing the rows of the present table near the data.
  [[noreturn]] void failAbout(Error Code, const char *Name, Range Host, const std::string &Problem);

  Scope &openScope();
  void closeScope(Scope &S);
  /// Whether an open region uses a block that is in no mapping; see Assembly.h and Gathering.h.
  bool hasAssemblies() const;
  bool hasWidenedSections() const;
  bool hasOpenScopes() const { return SpareScopes.size() != Scopes.size(); }
  Mailbox &mailboxOf(Scope &S);

  RuntimeMutex Lock;
  const unsigned Number;
  const std::shared_ptr<Device> SharedDevice; ///< The program's managed heap may outlive us.
  const std::unique_ptr<StagingThread> Front; ///< Null if the device is used as it is.
  Device &Dev;
  const DeviceProperties Properties;
  unsigned ProgramFlags = 0; ///< The gangway_module_flags of all modules together.
  bool IgnoresAsync = false;
  std::uint64_t DirectiveCount = 0;
  std::uint64_t PointerStores = 0; ///< How many kernels have been launched that may store pointers.
  /// The last upload of links by an asynchronous region; see Links.h.
  Queue *LinkedOn = nullptr;
  Ticket LinkedAt = 0;

  QueueSet Queues;
  Allocator Memory;
  LazyBlocks Lazy{*this};
  PresentTable Table{&Lazy};
  Transfers Bus;
  Traps Absent;
  Modules Code;
  std::unique_ptr<WithheldWork> Fusions; ///< Made when a region first offers itself.
  Scope NoScope;                         ///< Stays empty, for a region that holds nothing.
  std::map<Address, Block> UserBlocks;   ///< From acc_malloc.

  std::uint64_t UserAllocations = 0; ///< How often acc_malloc has been called.

private:
  /// An address of ordinary memory. In a stretch only acc_malloc can make it another kind, so the
  /// driver need not be asked again for scratch that is created on every call.
  struct Pageable {
    const void *Pointer;
    const ThreadState *Asker;
    std::uint64_t Stretch, UserAllocations;
    bool operator==(const Pageable &) const = default;
  };
  std::array<Pageable, 16> KnownPageable{};
  std::size_t PageableCount = 0;

  std::atomic<bool> IsBesideCuda = Properties.IsBesideCuda;
  const ThreadState *LastThread = nullptr;
  bool HasSeveralThreads = false;
  std::deque<Scope> Scopes;
  std::vector<Scope *> SpareScopes;
};

inline gangway_word asyncOf(const gangway_queues *Clauses) {
  return Clauses ? Clauses->async : gangway_word{GANGWAY_ASYNC_SYNC};
}

/// One directive or routine at work on a device: it holds the lock, and has carried out the wait
/// clause and chosen the queue.
class Operation {
public:
  Operation(Context &C, const gangway_site *Site, const gangway_queues *Clauses);
  Operation(Context &C, const gangway_site *Site, gangway_word Async);

  /// Carries out the wait clause, if there is one. The first constructor does this itself.
  void await(const gangway_queues *Clauses) {
    if (Clauses && Clauses->wait_count != 0)
      awaitQueues(*Clauses);
  }
  /// Waits if the operation is synchronous, unless the host could not tell.
  void finish();

  Context &C;
  DeviceLock Lock;
  Queue &Q;

private:
  void awaitQueues(const gangway_queues &Clauses);

  const std::uint64_t TransfersBefore = C.Bus.SynchronousCount;
};

} // namespace gangway::runtime
