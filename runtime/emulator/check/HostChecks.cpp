// Checks what instrumented host code does with data that has, or had, a device copy.
// lib/Toolchain/EmulateHost.cpp inserts the calls.
#include "emulator/check/Checker.h"

#include <cerrno>
#include <utility>

void (*gangway_host_hook)(const void *, unsigned long, const char *, unsigned, gangway_host_event);

namespace gangway::emulator {
namespace {

/// Pointers that this thread has passed to a function which has not proved to be instrumented.
struct Loans {
  std::array<std::uintptr_t, 16> Pointers;
  std::size_t Count;
};
constinit thread_local Loans Lent = {};

/// The program may be about to read errno.
struct KeptErrno {
  const int Value = errno;
  ~KeptErrno() { errno = Value; }
};

} // namespace

void Checker::watchHost() { __atomic_store_n(&gangway_host_hook, &onHostEvent, __ATOMIC_RELEASE); }

void Checker::onHostEvent(const void *Address, unsigned long Bytes, const char *File, unsigned Line,
                          gangway_host_event Event) {
  using enum QuietPages::Quiet;
  const bool Reads = Event == gangway_host_reads || Event == gangway_host_copies ||
                     Event == gangway_host_copies_record;
  const Range Touched{toInteger(Address), Bytes};
  if (!(Reads || Event == gangway_host_writes || Event == gangway_host_allocates) ||
      Lent.Count != 0 || !Quiet.isQuiet(Touched, Reads ? ForReads : Always))
    get()->checkHostEvent(Event, Touched, File, Line);
}

/// This is kept out of onHostEvent, so that a quiet access saves no registers.
[[gnu::noinline]] void Checker::checkHostEvent(gangway_host_event Event, Range Bytes,
                                               const char *File, unsigned Line) {
  if (Guard::isHeld())
    return;
  if (Event == gangway_host_enters) {
    Lent.Count = 0;
    return;
  }
  if (Event == gangway_host_lends) {
    if (Lent.Count < Lent.Pointers.size())
      Lent.Pointers[Lent.Count++] = Bytes.Begin;
    return;
  }
  const KeptErrno Kept;
  const Guard Held(*this);
  settleLoans();
  if (Event == gangway_host_sends_device_data || Event == gangway_host_lends_device_data)
    return onMessageBuffer(Event, Bytes.Begin, Found.placeOf(File, Line));
  if (Event == gangway_host_frees)
    Bytes.Bytes = 1;
  checkClaims(Event, Bytes, File, Line);
  Copies.forEachOnHost(Bytes, [&](Copy &Target, Range Offsets) {
    if (Event == gangway_host_allocates)
      endLife(Target, Copy::Life::Reused);
    else if (Event == gangway_host_frees)
      endLife(Target, Copy::Life::Freed);
    else if (Event == gangway_host_writes)
      noteHostWrite(Target, Offsets, Found.placeOf(File, Line));
    else if (Target.hasHost())
      checkHostRead(Target, Offsets, Event, File, Line);
  });
  if (Event == gangway_host_frees)
    for (Copy *Target : Copies.findByBase(Bytes.Begin))
      endLife(*Target, Copy::Life::Freed);
  if (const std::uintptr_t Page = Bytes.Begin / QuietPages::PageBytes; !Quiet.knows(Page))
    classifyPage(Page);
}

void Checker::classifyPage(std::uintptr_t Page) {
  using enum QuietPages::Quiet;
  const Range Host{Page * QuietPages::PageBytes, QuietPages::PageBytes};
  QuietPages::Quiet Level = Always;
  Copies.forEachOnHost(Host, [&](const Copy &Each, Range Offsets) {
    Level = std::min(Level, Each.maySpoilHost(Offsets) ? Never : ForReads);
  });
  for (auto Next =
           firstEndingAfter(Claims, Host.Begin, [](const Claim &Each) { return Each.Host; });
       Next != Claims.end() && Next->first < Host.end(); ++Next)
    if (const Claim &Owner = Next->second; !Owner.By.Position.At.isReached())
      Level = std::min(Level, Owner.Way == runtime::Direction::ToDevice ? ForReads : Never);
  Quiet.remember(Page, Level);
}

/// The length of a message is not known here. So only the first byte that is sent is checked, and
/// all bytes from the start of any other buffer count as ones that MPI may write.
void Checker::onMessageBuffer(gangway_host_event Event, std::uintptr_t OnDevice, Place Where) {
  Copy *Target = Copies.findOnDevice(OnDevice);
  if (!Target)
    return;
  const std::size_t Offset = OnDevice - Target->Device.Begin;
  if (Event == gangway_host_sends_device_data) {
    if (const Step *Writer = findUnawaitedWriter(*Target, {Offset, 1}, Step());
        Writer && Found.isNew(Mistake::WorkUnfinished, Where, Target->Name))
      Found.report(Where,
                   "MPI sends " + byteOf(*Target, Offset, Target->Name) +
                       ", which unfinished async work writes",
                   {{Writer->Where, "that work was started here; add " + waitFor(Writer->Queue) +
                                        " before the call"}});
    return;
  }
  Target->ProbedIn = 0;
  const bool HasHost = canReadHost(*Target);
  Quiet.forget();
  // A byte that is newer on the device is only blamed once its value differs from the host's.
  Target->lend(Offset, [&](Cell Old, std::size_t At) -> Cell {
    if (Old.Is == State::DeviceNewer)
      return Old;
    const std::uint8_t OnHost = HasHost ? Target->hostByte(At) : 0;
    const bool IsSame = HasHost && Old.Is == State::Agreed && OnHost == Target->deviceByte(At);
    return {IsSame ? State::DeviceNewer : State::Agreed, OnHost, Where, Old.Writer};
  });
}

void Checker::endLife(Copy &Target, Copy::Life Next) {
  if (Target.IsGhost)
    Copies.erase(Target);
  else
    Target.HostLife = Next;
}

/// A function that we cannot see, such as MPI_Recv, may have stored the very values that were
/// there.
void Checker::settleLoans() {
  for (const std::uintptr_t Pointer : std::span(Lent.Pointers).first(std::exchange(Lent.Count, 0)))
    Copies.forEachOnHost({Pointer, 1}, [](Copy &Target, Range Offsets) {
      Target.changeSpoiled(Offsets.Begin, [](Cell Each, std::size_t /*Offset*/) {
        Each.Is = State::Agreed;
        return Each;
      });
    });
}

void Checker::noteHostWrite(Copy &Target, Range Offsets, Place Where) {
  if (!Target.mayHaveValues(Offsets))
    return;
  Target.change(Offsets, [=, IsGhost = Target.IsGhost](Cell Old, std::size_t /*Offset*/) -> Cell {
    if (Old.Is == State::Unwritten || (Old.Is == State::Garbage && !IsGhost))
      return {};
    return {State::HostNewer, Old.Seen, Where};
  });
}

void Checker::checkClaims(gangway_host_event Event, Range Host, const char *File, unsigned Line) {
  auto Next = firstEndingAfter(Claims, Host.Begin, [](const Claim &Each) { return Each.Host; });
  while (Next != Claims.end() && Next->first < Host.end()) {
    const Claim &Owner = Next->second;
    if (Owner.By.Position.At.isReached() || Event == gangway_host_allocates) {
      Next = Claims.erase(Next);
      continue;
    }
    ++Next;
    const bool IsUpload = Owner.Way == runtime::Direction::ToDevice;
    const bool Reads = Event != gangway_host_writes && Event != gangway_host_frees;
    // A record that is copied whole may have one member on its way.
    if ((Reads && IsUpload) ||
        (Event == gangway_host_copies_record && !Owner.Host.holds(Host.Begin, Host.Bytes)))
      continue;
    const Place Where = Found.placeOf(File, Line);
    if (!Found.isNew(Mistake::TransferUnfinished, Where, Owner.Name))
      continue;
    const char *Verb = Reads ? "reads" : Event == gangway_host_frees ? "frees" : "writes";
    Found.report(Where,
                 std::string("the host ") + Verb + " '" + Owner.Name + "', which an unfinished " +
                     "async " + (IsUpload ? "upload" : "download") + " owns",
                 {{Owner.By.Where, "the transfer was started here; add " + waitFor(Owner.By.Queue) +
                                       " before the host touches the data"}});
  }
}

void Checker::checkHostRead(const Copy &Source, Range Offsets, gangway_host_event Event,
                            const char *File, unsigned Line) {
  if (!Source.maySpoilHost(Offsets))
    return;
  constexpr std::size_t WordBytes = 4;
  std::optional<std::size_t> Outdated;
  std::size_t GarbageBytes = 0, OutdatedWords = 0;
  for (std::size_t At = Offsets.Begin; At < Offsets.end(); ++At) {
    const Cell Byte = Source[At];
    if (!Byte.spoilsHost())
      continue;
    if (Source.hostByte(At) != Byte.Seen) // Code that we cannot see has written it since.
      return;
    if (Byte.Is == State::Garbage) {
      ++GarbageBytes;
    } else if (Byte.Is == State::Lost || Source.deviceByte(At) != Byte.Seen) {
      OutdatedWords += !Outdated || *Outdated / WordBytes != At / WordBytes;
      Outdated = At;
    }
  }

  // Copying a record does no harm to the members that are not in use.
  if (Event == gangway_host_copies_record && 2 * OutdatedWords * WordBytes < Offsets.Bytes)
    return;
  if (!Outdated && (Event != gangway_host_reads || GarbageBytes != Offsets.Bytes))
    return;
  const Place Where = Found.placeOf(File, Line);
  if (!Found.isNew(Mistake::HostOutdated, Where, Source.Name))
    return;
  const std::string Reads = "the host reads " + byteOf(Source, Offsets.Begin, Source.Name);
  if (!Outdated)
    return Found.report(Where, Reads + ", which holds device data that was never written",
                        {explainGarbage(Source, Offsets.Begin)});
  Found.report(Where, Reads + ", whose newer value on the device was never copied back",
               {{static_cast<Place>(Source[*Outdated].Cause), "a kernel wrote it here"},
                Source.IsGhost
                    ? Findings::Note{Source.CreatedAt,
                                     "the device copy that was made here has been deleted; use "
                                     "copy(" +
                                         Source.Name + ") or copyout(" + Source.Name + ")"}
                    : Findings::Note{Where, "add 'update self(" + Source.Name + ")' before this"}});
}

Findings::Note Checker::explainGarbage(const Copy &Source, std::size_t Offset) {
  return {static_cast<Place>(Source[Offset].Cause),
          "this copied back bytes that no kernel had written; use copy(" + Source.Name +
              ") for copyout or create, or copy back a smaller section"};
}

} // namespace gangway::emulator
