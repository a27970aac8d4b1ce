// GANGWAY_ACC_CHECK: finds the places where a program's data clauses make it read another value
// than it would without them. docs/emulator.md lists the findings.
//
// Work runs as soon as it is enqueued, so the checker sees everything in the program's own order.
// Checker.cpp follows the runtime, KernelChecks.cpp the kernels, HostChecks.cpp the host, and
// QueueChecks.cpp the order between queues.
#pragma once

#include "core/Auditor.h"
#include "emulator/Streams.h"
#include "emulator/check/Findings.h"
#include "gangway/emulator/calls.h"

#include <array>
#include <thread>

namespace gangway::emulator {

/// What one thread of a kernel does between two barriers. An upload takes a number too.
struct Stretch {
  static inline std::uint64_t Last = 0;

  std::uint64_t Number = 0;
  std::uint64_t FirstOfBlock = 0;
  std::uint64_t LastBefore = 0; ///< Its block's stretches up to this one came before a barrier.
};

struct KernelAccess {
  gangway_emulated_site Where;
  gangway_emulated_use Use;
  Range Bytes;
};

class Checker final : public runtime::Auditor {
public:
  /// Null unless the checker has been started.
  static Checker *get();
  static Checker &start(Streams &Work);

  void created(const Data &New) override;
  void hasGaps(const void *OnDevice, std::span<const Gap> Gaps) override;
  void deleted(const void *OnDevice) override;
  void moved(const Transfer &Moved) override;
  void passed(const gangway_site *Site, const void *OnDevice, std::size_t Bytes) override;
  void launching(const Origin &From, std::span<const gangway_item> Items) override;

  /// The device's own copy or fill has written these bytes.
  void filled(Range OnDevice);

  /// Held from beginKernel to endKernel, which the rest of this group needs. Its holder may lock it
  /// again.
  class Guard {
  public:
    explicit Guard(Checker &Owner);
    ~Guard();
    Guard(const Guard &) = delete;
    Guard &operator=(const Guard &) = delete;

    /// The linker may have chosen the program's instrumented copy of a template that we use too.
    static bool isHeld();

  private:
    std::unique_lock<std::mutex> Lock;
  };
  void beginKernel(const char *Name);
  /// Just before an access that lies within the memory that kernels may touch.
  void onKernelAccess(const KernelAccess &Access, const Stretch &By);
  /// Just before one that does not stops the program.
  void onStrayAccess(const KernelAccess &Access);
  void endKernel();

  void onHostEvent(gangway_host_event Event, Range Bytes, const char *File, unsigned Line);

private:
  /// A transfer or a launch.
  struct Step {
    QueuePosition Position;
    gangway_word Queue = GANGWAY_ASYNC_SYNC;
    Place Where = 0;
  };

  struct AsyncWrites {
    std::uint64_t First = 0; ///< Of its stretches.
    Step By;
  };

  /// Host bytes that an asynchronous transfer owns.
  struct Claim {
    Range Host;
    runtime::Direction Way;
    Step By;
    std::string Name;
  };

  /// A plain write that another thread's write to the same bytes is not ordered with. It is
  /// harmless if it leaves them as they were, which only shows once it has happened.
  struct Rewrite {
    const Copy *Target;
    std::size_t Offset;
    Place Where, Other;
    bool ReadsFirst;
    std::vector<std::pair<std::size_t, std::uint8_t>> Before; ///< By offset.
  };

  struct Construct : Step {
    std::span<const gangway_item> Items;
  };

  explicit Checker(Streams &Work) : Work(Work) {}

  // Checker.cpp
  QueuePosition positionOf(const Origin &From);
  void agree(Copy &Target, Range Offsets, Place Where);
  void upload(Copy &Target, Range Offsets, Place Where);
  void download(Copy &Source, Range Offsets, Place Where);
  void claim(Claim New);
  bool canReadHost(Copy &Target);
  static std::string byteOf(const Copy &Target, std::size_t Offset, const std::string &Name);

  // KernelChecks.cpp
  Copy *copyFor(const KernelAccess &Access);
  void checkRead(Copy &Source, Range Offsets, const gangway_emulated_site &Where);
  void noteWrite(Copy &Target, Range Offsets, const KernelAccess &Access, const Stretch &By);
  void settleRewrite();
  void reportNeverWritten(const Copy &Source, std::size_t Offset, Place Where);
  void reportOutdated(const Copy &Source, std::size_t Offset, std::size_t Culprit, Place Where);
  void reportOutside(const Copy &Nearest, const KernelAccess &Access);
  void reportHostAddress(const KernelAccess &Access);
  std::string nameInKernel(const Copy &Target, std::size_t Offset) const;
  std::string kernelDoes(const char *Verb, const Copy &Target, std::size_t Offset) const;

  // HostChecks.cpp
  void checkClaims(gangway_host_event Event, Range Host, const char *File, unsigned Line);
  void checkHostRead(const Copy &Source, Range Offsets, gangway_host_event Event, const char *File,
                     unsigned Line);
  static void noteHostWrite(Copy &Target, Range Offsets, Place Where);
  static Findings::Note explainGarbage(const Copy &Source, std::size_t Offset);
  void endLife(Copy &Target, Copy::Life Next);
  void settleLoans();

  // QueueChecks.cpp
  /// The stretches from First up to the last are Writer's.
  void noteAsyncWork(std::uint64_t First, const Step &Writer);
  const Step *findUnawaited(const Copy &Source, Range Offsets, const Step &Reader) const;
  void reportUnawaited(const Copy &Source, Place Where, const std::string &Reads,
                       const Step &Writer);
  static std::string waitFor(gangway_word Queue);

  Streams &Work;
  std::mutex Mutex;
  CopyTable Copies;
  Findings Found;
  std::map<std::uintptr_t, Claim> Claims;

  std::map<std::uint64_t, AsyncWrites> AsyncWork; ///< By last stretch.
  std::map<std::thread::id, Construct> Announced; ///< Until the kernel begins.

  Construct Launched;
  std::string KernelName;
  std::uint64_t Launches = 0, FirstOfKernel = 0;
  std::vector<Copy *> SharedPages; ///< Stand-ins for managed and pinned memory, for one launch.
  std::optional<Rewrite> Pending;
  std::array<std::uintptr_t, 64> RecentReads = {};
  std::size_t ReadCount = 0;
};

} // namespace gangway::emulator
