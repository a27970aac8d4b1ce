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
#include "emulator/check/QuietPages.h"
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
  /// The launch keeps this for each site: the copy that the last access from there fell in, or
  /// null.
  Copy *&RecentCopy;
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
  void declared(const void *OnDevice) override;
  void entered(std::span<const gangway_item> Items) override;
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
  /// Just before an access to device, pinned or managed memory.
  void onKernelAccess(const KernelAccess &Access, const Stretch &By);
  /// Just before one that does not stops the program.
  void onStrayAccess(const KernelAccess &Access);
  void endKernel();

private:
  /// A transfer or a launch.
  struct Step {
    QueuePosition Position;
    gangway_word Queue = GANGWAY_ASYNC_SYNC;
    Place Where = 0;

    bool isAsync() const { return Queue != GANGWAY_ASYNC_SYNC; }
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

  /// A write to bytes that unfinished work on another queue uses. Like a Rewrite, it is harmless if
  /// it leaves them as they were.
  struct Overwrite {
    const Copy *Target;
    std::size_t Offset;
    Place Where;
    const Step *Other;
    const char *OtherVerb;
    std::string Before;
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
  /// Judges the last write, which has happened by now.
  void settleWrite();
  void settleRewrite();
  void reportNeverWritten(const Copy &Source, std::size_t Offset, Place Where);
  void reportOutdated(const Copy &Source, std::size_t Offset, std::size_t Culprit, Place Where);
  void reportOutside(const Copy &Nearest, const KernelAccess &Access);
  void reportHostAddress(const KernelAccess &Access);
  std::string nameInKernel(const Copy &Target, std::size_t Offset) const;
  std::string kernelDoes(const char *Verb, const Copy &Target, std::size_t Offset) const;

  // HostChecks.cpp
  /// Sets the hook that instrumented host code calls.
  static void watchHost();
  static void onHostEvent(const void *Address, unsigned long Bytes, const char *File, unsigned Line,
                          gangway_host_event Event);
  void checkHostEvent(gangway_host_event Event, Range Bytes, const char *File, unsigned Line);
  void checkClaims(gangway_host_event Event, Range Host, const char *File, unsigned Line);
  void checkHostRead(const Copy &Source, Range Offsets, gangway_host_event Event, const char *File,
                     unsigned Line);
  static void noteHostWrite(Copy &Target, Range Offsets, Place Where);
  static Findings::Note explainGarbage(const Copy &Source, std::size_t Offset);
  void endLife(Copy &Target, Copy::Life Next);
  void settleLoans();
  void classifyPage(std::uintptr_t Page);
  void onMessageBuffer(gangway_host_event Event, std::uintptr_t OnDevice, Place Where);

  // QueueChecks.cpp
  /// The stretches from First up to the last are Writer's.
  void noteAsyncWork(std::uint64_t First, const Step &Writer);
  void announceStep(const Step &New);
  bool mayOverlapOtherWork(const Step &Own) const;
  /// The number under which AsyncReads knows an asynchronous step.
  std::uint32_t numberAsyncReader(const Step &Reader);
  /// These find asynchronous work that has used some of the bytes, and that Own does not wait for.
  const Step *findUnawaitedWriter(const Copy &Source, Range Offsets, const Step &Own) const;
  const Step *findUnawaitedReader(const Copy &Target, Range Offsets, const Step &Own) const;
  void checkUpload(const Copy &Target, Range Offsets, const Step &Own);
  void checkOverwrite(const Copy &Target, Range Offsets, Place Where, bool IsPlain);
  void settleOverwrite();
  void reportUnawaited(const Copy &Data, Place Where, const std::string &Does, const Step &Other,
                       const char *OtherVerb);
  static std::string waitFor(gangway_word Queue);

  Streams &Work;
  std::mutex Mutex;
  CopyTable Copies;
  Findings Found;
  std::map<std::uintptr_t, Claim> Claims;
  static inline QuietPages Quiet;

  std::map<std::uint64_t, AsyncWrites> AsyncWork; ///< By last stretch.
  std::map<std::uint32_t, Step> AsyncReaders;
  std::uint32_t LastAsyncReader = 0;
  std::map<const WorkQueue *, Milestone> LatestOnQueue;
  std::map<std::thread::id, Construct> Announced; ///< Until the kernel begins.

  Construct Launched;
  std::uint32_t LaunchedReader = 0; ///< Its number among AsyncReaders; 0 if it is synchronous.
  bool LaunchedMayOverlap = false;
  std::string KernelName;
  std::uint64_t Launches = 0, FirstOfKernel = 0;
  std::vector<Copy *> SharedPages; ///< Stand-ins for managed and pinned memory, for one launch.
  std::optional<Rewrite> Pending;
  std::optional<Overwrite> Unordered;
  std::array<std::uintptr_t, 64> RecentReads = {};
  std::size_t ReadCount = 0;
};

} // namespace gangway::emulator
