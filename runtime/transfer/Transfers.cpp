#include "transfer/Transfers.h"

#include "core/Audit.h"
#include "core/Pages.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

/// Up to here one thread copies a synchronous transfer in one piece.
constexpr std::size_t MaxStagedBytes = 256 * KiB;

/// Up to here the driver's own staging of an upload is a few microseconds faster than ours.
constexpr std::size_t MaxDriverStagedBytes = 128 * KiB;

constexpr std::size_t RingBytes = 32 * MiB, WideCallbackStagingBytes = 4 * MiB;

/// Below this, staging is cheaper than asking the driver whether memory is pinned.
constexpr std::size_t SmallestDirectBytes = 16 * KiB;

constexpr std::size_t SmallestMappedByMalloc = 128 * KiB;

bool isSmall(const Runs &Host) { return Host.Count == 1 && Host.Bytes < SmallestDirectBytes; }

/// The buffers and threads that a download starts could take the place of memory that `free` has
/// given back to the system, and would then be overwritten with no fault.
void refuseFreedTarget(const Runs &Host) {
  if (Host.span().bytes() >= SmallestMappedByMalloc && !isMapped(Host.Host))
    thisThread().Access->refuse(Host.Host);
}

/// Visits the runs in batches of at most `Limit` bytes, each with its offset from the first byte.
template <typename Visitor>
std::size_t forEachBatch(const Runs &All, std::size_t Limit, Visitor Visit) {
  std::size_t Batches = 0;
  const std::size_t RunsPerBatch = std::max<std::size_t>(Limit / All.Bytes, 1);
  for (std::size_t Run = 0; Run < All.Count; Run += RunsPerBatch)
    for (std::size_t Done = 0; Done < All.Bytes; Done += Limit, ++Batches) {
      const std::size_t Offset = (Run * All.Pitch) + Done;
      Visit(Runs{All.Host + Offset, std::min(Limit, All.Bytes - Done),
                 std::min(RunsPerBatch, All.Count - Run), All.Pitch},
            Offset);
    }
  return Batches;
}

} // namespace

Transfers::Transfers(Device &Dev, StagingThread *Front, QueueSet &Queues, const PresentTable &Table)
    : Dev(Dev), Front(Front), Queues(Queues), Table(Table),
      Large(Dev, RingBytes, settings().BufferBytes), Narrow(Dev, MaxStagedBytes),
      Wide(Dev, WideCallbackStagingBytes) {}

Activity Transfers::describe(Direction D, Queue &Q, Range Host, const char *OnDevice, Label What) {
  return {.Kind = D == Direction::ToDevice ? ActivityKind::Upload : ActivityKind::Download,
          .Queue = Q.Number,
          .IsImplicit = What.IsImplicit,
          .Name = What.Name,
          .Bytes = Host.bytes(),
          .Host = pointerTo(Host.Begin),
          .OnDevice = OnDevice,
          .Dev = &Dev,
          .OnStream = Q.stream()};
}

bool Transfers::isDropped(Direction D) const {
  if (IsReset && D == Direction::ToHost)
    failAfterReset();
  return IsReset;
}

std::size_t Transfers::attachedBytesIn(const Section &Data) const {
  const auto &Pointers = Table.Attachments;
  std::size_t Count = 0;
  if (Pointers.lower_bound(Data.Span.Begin) != Pointers.lower_bound(Data.Span.End))
    Data.forEachRuns([&](const Runs &R) {
      for (Address Run = R.Host, Left = R.Count; Left-- > 0; Run += R.Pitch)
        Count += std::distance(Pointers.lower_bound(Run), Pointers.lower_bound(Run + R.Bytes));
    });
  return std::min(Count * sizeof(void *), Data.ownBytes());
}

void Transfers::move(Direction D, Queue &Q, const Mapping &M, const Section &Data, Label What) {
  if (isDropped(D))
    return;
  Q.issueWithheld();
  Span Moving([&] {
    Activity A = describe(D, Q, Data.Span, M.translate(Data.Span.Begin), What);
    A.Bytes = Data.ownBytes() - attachedBytesIn(Data);
    return A;
  });
  if (D == Direction::ToDevice)
    M.Checked.clear();
  const HostAccess Access(What, Data.Span, D);
  const AccessGuard Guard(&Access);
  std::size_t Chunks = 0;
  Data.forEachRuns([&](const Runs &Host) { Chunks += moveAroundPointers(D, Q, Host, M); });
  Moving.setChunks(Chunks);
  if (isObserved()) // So that the copy falls between the events that time it.
    Q.flush();
}

void Transfers::move(Direction D, Queue &Q, Range Host, char *OnDevice, Label What) {
  if (isDropped(D))
    return;
  Q.issueWithheld();
  Span Moving([&] { return describe(D, Q, Host, OnDevice, What); });
  const HostAccess Access(What, Host, D);
  const AccessGuard Guard(&Access);
  Moving.setChunks(moveRuns(D, Q, {Host.Begin, Host.bytes()}, OnDevice));
}

void Transfers::uploadValue(Queue &Q, char *To, const Runs &Host, Label What) {
  if (Host.Bytes == 0 || isDropped(Direction::ToDevice))
    return;
  Q.issueWithheld();
  Span Moving([&] {
    Activity A = describe(Direction::ToDevice, Q, Host.span(), To, What);
    A.Bytes = Host.Bytes * Host.Count;
    return A;
  });
  const HostAccess Access(What, Host.span(), Direction::ToDevice);
  const AccessGuard Guard(&Access);
  if (ActiveAuditor) [[unlikely]]
    auditValue(Q, Host, To);
  SynchronousCount += Q.isSynchronous();
  if (Q.isSynchronous())
    Moving.setChunks(moveSynchronously(Direction::ToDevice, Host, To));
  else
    Moving.setChunks(
        forEachBatch(Host, callbackStaging().BufferBytes, [&](const Runs &R, std::size_t Offset) {
          uploadSnapshot(Q, To + Offset, R);
        }));
}

void Transfers::readValue(Queue &Q, void *To, const void *From, std::size_t Bytes, Label What) {
  Queue &Synchronous = Queues.synchronous();
  if (&Q != &Synchronous)
    Q.wait(nullptr);
  move(Direction::ToHost, Synchronous, rangeOf(To, Bytes), pointerTo(addressOf(From)), What);
  Synchronous.wait(nullptr);
}

std::size_t Transfers::moveAroundPointers(Direction D, Queue &Q, const Runs &Host,
                                          const Mapping &M) {
  const auto First = Table.Attachments.lower_bound(Host.Host);
  if (First == Table.Attachments.end() || First->first >= Host.span().End)
    return moveRuns(D, Q, Host, M.translate(Host.Host));

  std::vector<Range> Between;
  const auto AddGap = [&](Address Begin, Address End) {
    if (Begin < End)
      Between.push_back({Begin, End});
  };
  for (std::size_t Run = 0; Run < Host.Count; ++Run) {
    Address Next = Host.Host + (Run * Host.Pitch);
    const Address End = Next + Host.Bytes;
    for (auto Pointer = Table.Attachments.lower_bound(Next);
         Pointer != Table.Attachments.end() && Pointer->first < End; ++Pointer) {
      AddGap(Next, Pointer->first);
      Next = Pointer->first + sizeof(void *);
    }
    AddGap(Next, End);
  }
  std::size_t Chunks = 0;
  for (const Runs &Each : asRuns(Between))
    Chunks += moveRuns(D, Q, Each, M.translate(Each.Host));
  return Chunks;
}

std::size_t Transfers::moveRuns(Direction D, Queue &Q, const Runs &Host, char *OnDevice) {
  if (Host.Bytes == 0)
    return 0;
  // Downloads that are staged but not yet delivered must not be overtaken.
  Queue &Synchronous = Queues.synchronous();
  const bool IsStagedBehindThem =
      D == Direction::ToHost && Q.isSynchronous() && Host.Bytes * Host.Count < SmallestDirectBytes;
  if (!IsStagedBehindThem && Synchronous.writesHost(Host.span()))
    Synchronous.wait(nullptr);

  SynchronousCount += Q.isSynchronous();
  const std::size_t Chunks = moveByBestWay(D, Q, Host, OnDevice);
  if (D == Direction::ToHost && !Q.isSynchronous())
    Q.noteHostWrite(Host.span());
  if (ActiveAuditor) [[unlikely]] {
    Q.flush();
    auditTransfer(D, Q, Host, OnDevice);
  }
  return Chunks;
}

std::size_t Transfers::moveByBestWay(Direction D, Queue &Q, const Runs &Host, char *OnDevice) {
  if (leaveToDriver(D, Q, Host, OnDevice))
    return 1;
  if (isReachable(Q, Host)) {
    moveDirectly(D, Q, Host, OnDevice);
    return 1;
  }
  if (D == Direction::ToHost)
    refuseFreedTarget(Host);
  return Q.isSynchronous() ? moveSynchronously(D, Host, OnDevice)
                           : moveAsynchronously(D, Q, Host, OnDevice);
}

bool Transfers::leaveToDriver(Direction D, Queue &Q, const Runs &Host, char *OnDevice) {
  const bool Suits = D == Direction::ToDevice && Q.isSynchronous() && Host.Count == 1 &&
                     Host.Bytes >= SmallestDirectBytes && Host.Bytes <= MaxDriverStagedBytes;
  if (!Suits)
    return false;
  // A fault must come here, and not inside the driver.
  touchEachPage(Host.span());
  return Dev.tryUpload(OnDevice, pointerTo(Host.Host), Host.Bytes, Q.use());
}

bool Transfers::isReachable(const Queue &Q, const Runs &Host) {
  if (Q.isSynchronous() && Host.Bytes * Host.Count < SmallestDirectBytes)
    return false;
  return Dev.kindOf(pointerTo(Host.Host)) != MemoryKind::Pageable &&
         Dev.kindOf(pointerTo(Host.span().End - 1)) != MemoryKind::Pageable;
}

void Transfers::moveDirectly(Direction D, Queue &Q, const Runs &Host, char *OnDevice) {
  char *To = OnDevice;
  char *From = pointerTo(Host.Host);
  if (D == Direction::ToHost)
    std::swap(To, From);
  if (Host.Count == 1)
    Dev.copy(D, To, From, Host.Bytes, Q.use());
  else
    Dev.copyRows(D, To, From, {Host.Bytes, Host.Count, Host.Pitch, Host.Pitch}, Q.use());
}

std::size_t Transfers::moveSynchronously(Direction D, const Runs &Host, char *OnDevice) {
  if (Host.Bytes <= MaxStagedBytes)
    return forEachBatch(Host, MaxStagedBytes, [&](const Runs &R, std::size_t Offset) {
      moveStaged(D, R, OnDevice + Offset);
    });
  return moveLarge(D, Queues.synchronous(), Host, OnDevice);
}

std::size_t Transfers::moveLarge(Direction D, Queue &Q, const Runs &Host, char *OnDevice) {
  std::size_t Chunks = 0;
  for (std::size_t Run = 0; Run < Host.Count; ++Run) {
    char *To = OnDevice + (Run * Host.Pitch);
    char *From = pointerTo(Host.Host + (Run * Host.Pitch));
    if (D == Direction::ToHost)
      std::swap(To, From);
    Chunks += Q.isSynchronous() ? moveThroughRing(D, To, From, Host.Bytes)
                                : Front->carry(D, To, From, Host.Bytes, Q.use());
  }
  return Chunks;
}

std::size_t Transfers::moveThroughRing(Direction D, char *To, const char *From, std::size_t Bytes) {
  Queue &Q = Queues.synchronous();
  if (!Q.isBusy())
    Large.noteIdle();
  if (D == Direction::ToDevice) {
    Large.upload(To, From, Bytes, Q.use());
  } else {
    Large.download(To, From, Bytes, Q.use(), Pipeline::Caller::Program);
    Q.noteFinished(Q.latest());
  }
  return Large.chunkCountFor(Bytes);
}

void Transfers::moveStaged(Direction D, const Runs &Host, char *OnDevice) {
  Queue &Q = Queues.synchronous();
  char *Staged = Q.stage(Host.Bytes * Host.Count);
  if (!Staged) {
    Q.wait(nullptr);
    Staged = Q.stage(Host.Bytes * Host.Count);
  }
  if (D == Direction::ToDevice) {
    uploadStaged(Q, OnDevice, Host, Staged);
    return;
  }
  if (isSmall(Host))
    Q.copy(D, {Staged, OnDevice, Host.Bytes});
  else
    gather(Dev, Q.use(), Staged, OnDevice, Host);
  Q.deliver(Host, Staged);
}

void Transfers::uploadStaged(Queue &Q, char *To, const Runs &From, char *Staged) {
  pack(Staged, From);
  if (isSmall(From))
    Q.copy(Direction::ToDevice, {To, Staged, From.Bytes});
  else
    scatter(Dev, Q.use(), To, Staged, From);
}

std::size_t Transfers::moveAsynchronously(Direction D, Queue &Q, const Runs &Host, char *OnDevice) {
  if (D == Direction::ToDevice && Host.Bytes * Host.Count <= SnapshotBytes &&
      !Queues.writesHost(Host.span())) {
    uploadSnapshot(Q, OnDevice, Host);
    return 1;
  }
  if (Host.Bytes > MaxStagedBytes && hasStagingThread())
    return moveLarge(D, Q, Host, OnDevice);
  return forEachBatch(Host, callbackStaging().BufferBytes, [&](const Runs &R, std::size_t Offset) {
    if (isObserved())
      announce({.Kind = ActivityKind::Chunk,
                .Queue = Q.Number,
                .Bytes = R.Bytes * R.Count,
                .OnDevice = OnDevice + Offset});
    if (D == Direction::ToDevice)
      callbackStaging().upload(Q, OnDevice + Offset, R);
    else
      callbackStaging().download(Q, R, OnDevice + Offset);
  });
}

void Transfers::uploadSnapshot(Queue &Q, char *To, const Runs &From) {
  const std::size_t Bytes = From.Bytes * From.Count;
  char *Staged = Q.stage(Bytes);
  if (!Staged && Q.poll())
    Staged = Q.stage(Bytes);
  if (Staged) {
    uploadStaged(Q, To, From, Staged);
    return;
  }
  auto Copy = std::make_shared<std::vector<char>>(Bytes);
  pack(Copy->data(), From);
  callbackStaging().upload(Q, To, From, std::move(Copy));
}

} // namespace gangway::runtime
