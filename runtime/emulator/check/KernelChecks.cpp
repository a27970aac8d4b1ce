// Checks each access of a kernel: that it lies in a section, that what it reads is up to date, and
// that no other thread writes the same bytes with no barrier in between.
#include "emulator/check/Checker.h"

#include <utility>

namespace gangway::emulator {
namespace {

constexpr std::size_t SharedPageBytes = 4096;

bool reads(gangway_emulated_use Use) {
  return Use == gangway_emulated_read || Use == gangway_emulated_atomic_update;
}

const char *verbOf(const KernelAccess &Access) { return Access.Where.writes ? "writes" : "reads"; }

bool isOutdated(const Copy &Source, std::size_t Offset) {
  const Cell Byte = Source[Offset];
  const std::uint8_t OnHost = Source.hostByte(Offset);
  if (Byte.Is == State::Lost && OnHost == Byte.Seen)
    return true;
  return Byte.Is != State::Unwritten && (Byte.Is == State::HostNewer || OnHost != Byte.Seen) &&
         OnHost != Source.deviceByte(Offset);
}

} // namespace

void Checker::beginKernel(const char *Name) {
  if (auto Own = Announced.extract(std::this_thread::get_id()))
    Launched = std::move(Own.mapped());
  KernelName = Name;
  FirstOfKernel = Stretch::Last + 1;
  RecentReads = {};
  announceStep(Launched);
  LaunchedReader = Launched.isAsync() ? numberAsyncReader(Launched) : 0;
  LaunchedMayOverlap = mayOverlapOtherWork(Launched);
  ++Launches;
}

void Checker::endKernel() {
  settleWrite();
  Quiet.forget();
  for (Copy *Page : std::exchange(SharedPages, {}))
    Copies.erase(*Page);
  noteAsyncWork(FirstOfKernel, Launched);
  Launched = {};
}

void Checker::onKernelAccess(const KernelAccess &Access, const Stretch &By) {
  settleWrite();
  if (!Access.Where.writes)
    RecentReads[ReadCount++ % RecentReads.size()] = Access.Bytes.Begin;
  Copy *&Target = Access.RecentCopy;
  if (!Target || !Target->Device.holds(Access.Bytes.Begin))
    Target = copyFor(Access);
  if (!Target)
    return;
  const std::size_t Offset = Access.Bytes.Begin - Target->Device.Begin;
  const Range Offsets{Offset, std::min(Access.Bytes.Bytes, Target->Device.Bytes - Offset)};
  if (!Target->Gaps.empty() && Target->isInGap(Offset) &&
      Access.Use != gangway_emulated_incidental_read)
    return reportOutside(*Target, Access);
  if (reads(Access.Use) && !Target->Name.empty())
    checkRead(*Target, Offsets, Access.Where);
  if (Access.Use == gangway_emulated_read && LaunchedMayOverlap)
    if (const Step *Writer = findUnawaitedWriter(*Target, Offsets, Launched))
      reportUnawaited(*Target, Found.placeOf(Access.Where.file, Access.Where.line),
                      kernelDoes("reads", *Target, Offset), *Writer, "writes");
  if (Access.Use == gangway_emulated_read && LaunchedReader != 0)
    Target->readsOf(Launched.Position.At.Queue.get()).note(Offsets, LaunchedReader);
  if (Access.Where.writes)
    noteWrite(*Target, Offsets, Access, By);
}

Copy *Checker::copyFor(const KernelAccess &Access) {
  const std::uintptr_t Address = Access.Bytes.Begin;
  if (Copy *Holder = Copies.findOnDevice(Address))
    return Holder;
  if (Address & DeviceBit) {
    // A section that starts past element 0 has padding before it, in the same block.
    const Copy *Near = Copies.findNearest(Address);
    if (Near && Near->Host.Begin != 0 && Address < Near->Device.Begin &&
        Near->Device.Begin - Address <= Near->Device.Begin % BlockAlignment &&
        Access.Use != gangway_emulated_incidental_read)
      reportOutside(*Near, Access);
    return nullptr;
  }
  if (Access.Use != gangway_emulated_write)
    return nullptr;
  const auto Holder = AddressSpace::get().find(Address);
  if (!Holder || Holder->Kind == Space::Module)
    return nullptr;
  const std::uintptr_t Page = Address & -SharedPageBytes;
  return SharedPages.emplace_back(&Copies.insert({Page, SharedPageBytes}, 0));
}

void Checker::checkRead(Copy &Source, Range Offsets, const gangway_emulated_site &Where) {
  const bool HasHost = canReadHost(Source);
  if (HasHost && Source.isPlainlyCurrent(Offsets))
    return;
  bool HasValue = false;
  for (std::size_t At = Offsets.Begin; At < Offsets.end(); ++At) {
    if (HasHost && isOutdated(Source, At))
      return reportOutdated(Source, Offsets.Begin, At, Found.placeOf(Where.file, Where.line));
    const State Is = Source[At].Is;
    HasValue |= Is != State::Unwritten && Is != State::Garbage;
  }
  // A record may have padding, and members that are not in use.
  if (!HasValue)
    reportNeverWritten(Source, Offsets.Begin, Found.placeOf(Where.file, Where.line));
}

void Checker::noteWrite(Copy &Target, Range Offsets, const KernelAccess &Access,
                        const Stretch &By) {
  const Place Where = Found.placeOf(Access.Where.file, Access.Where.line);
  const bool IsPlain = Access.Use == gangway_emulated_write, HasHost = canReadHost(Target);
  const auto Races = [&](std::uint64_t Writer) {
    return IsPlain && Writer >= FirstOfKernel && Writer != By.Number &&
           (Writer < By.FirstOfBlock || Writer > By.LastBefore);
  };
  if (LaunchedMayOverlap)
    checkOverwrite(Target, Offsets, Where, IsPlain);
  const Cell Written{State::DeviceNewer, 0, Where, By.Number, IsPlain};
  Target.change(Offsets, [&](Cell Old, std::size_t At) {
    if (Old.IsPlain && Races(Old.Writer)) [[unlikely]] {
      if (!Pending)
        Pending = {&Target, Offsets.Begin, Where, static_cast<Place>(Old.Cause),
                   std::ranges::find(RecentReads, Access.Bytes.Begin) != RecentReads.end()};
      Pending->Before.emplace_back(At, Target.deviceByte(At));
      return Old;
    }
    Cell New = Written;
    New.Seen = HasHost ? Target.hostByte(At) : 0U;
    return New;
  });
}

void Checker::settleWrite() {
  if (Pending)
    settleRewrite();
  if (Unordered)
    settleOverwrite();
}

void Checker::settleRewrite() {
  const Rewrite Done = *std::exchange(Pending, std::nullopt);
  const Copy &Target = *Done.Target;
  const auto IsKept = [&](const auto &Byte) {
    return Target.deviceByte(Byte.first) == Byte.second;
  };
  if (std::ranges::all_of(Done.Before, IsKept))
    return;
  const std::string Name = nameInKernel(Target, Done.Offset);
  if (!Found.isNew(Mistake::Race, Done.Where, Name))
    return;
  Found.report(
      Done.Where,
      "two iterations of a parallel loop in " +
          kernelDoes("write different values to", Target, Done.Offset),
      {{Done.Other, "the other write is here"},
       {Launched.Where,
        Done.ReadsFirst
            ? "add 'atomic update' or a reduction clause for '" + rootOf(Name) +
                  "', or private if each iteration needs its own; or else run the loop with seq"
            : "add private(" + Name +
                  ") if each iteration needs its own, or 'atomic write' if any one value will "
                  "do; or else run the loop with seq"}});
}

void Checker::onStrayAccess(const KernelAccess &Access) {
  settleWrite();
  if (!(Access.Bytes.Begin & DeviceBit))
    reportHostAddress(Access);
  else if (const Copy *Nearest = Copies.findNearest(Access.Bytes.Begin))
    reportOutside(*Nearest, Access);
}

// ---- Messages ----

/// A callee's name for the data may not be that of the directive which mapped it.
std::string Checker::nameInKernel(const Copy &Target, std::size_t Offset) const {
  const gangway_item *Best = nullptr;
  const std::uintptr_t Address = Target.Device.Begin + Offset;
  for (const gangway_item &Item : Launched.Items) {
    const std::uintptr_t Start = toInteger(Item.device);
    if (Target.Host.Begin != 0) {
      if (toInteger(Item.present_begin) != Target.Device.Begin)
        continue;
      if (rootOf(Item.name) == rootOf(Target.Name))
        return Target.Name;
    } else if (Start > Address || Item.action == GANGWAY_VALUE ||
               !AddressSpace::get().findNear(Start).value_or(Region()).holds(Address)) {
      continue;
    }
    if (!Best || (Start <= Address && Start > toInteger(Best->device)))
      Best = &Item;
  }
  if (Best)
    return Best->name;
  return Target.Name.empty() ? "managed memory" : Target.Name;
}

std::string Checker::kernelDoes(const char *Verb, const Copy &Target, std::size_t Offset) const {
  const std::string Name = nameInKernel(Target, Offset);
  return (KernelName.empty() ? "the region " : "kernel " + KernelName + " ") + Verb + " " +
         (Name == Target.Name || Target.Host.Begin == 0
              ? byteOf(Target, Offset, Name)
              : "'" + Name + "', at " + byteOf(Target, Offset, Target.Name));
}

void Checker::reportNeverWritten(const Copy &Source, std::size_t Offset, Place Where) {
  if (!Found.isNew(Mistake::NeverWritten, Where, Source.Name))
    return;
  Findings::Note Remedy{Source.CreatedAt, "the device copy was made here with no value; use copyin "
                                          "or copy, or add 'update device(" +
                                              Source.Name + ")'"};
  if (Source.Host.Begin == 0)
    Remedy.Text = "this memory starts with no value; fill it in a kernel or with "
                  "acc_memcpy_to_device";
  else if (Source[Offset].Is == State::Garbage)
    Remedy = explainGarbage(Source, Offset);
  Found.report(Where,
               kernelDoes("reads", Source, Offset) + ", which was never written on the device",
               {Remedy});
}

void Checker::reportOutdated(const Copy &Source, std::size_t Offset, std::size_t Culprit,
                             Place Where) {
  if (!Found.isNew(Mistake::DeviceOutdated, Where, Source.Name))
    return;
  const Cell Byte = Source[Culprit];
  const std::string Reads = kernelDoes("reads", Source, Offset);
  if (Byte.Is == State::Lost && Source.hostByte(Culprit) == Byte.Seen)
    return Found.report(
        Where, Reads + ", whose newer value was lost with an earlier device copy",
        {{static_cast<Place>(Byte.Cause),
          "a kernel wrote it here, and it was never copied back; use copy or copyout for '" +
              Source.Name + "', or put one data construct around both regions"}});

  const std::string Update = "add 'update device(" + Source.Name + ")'";
  Findings::Note Remedy{Launched.Where, "the host has changed it since it was last copied; " +
                                            Update + " before this region"};
  if (Source.HostLife == Copy::Life::Adopted)
    Remedy = {Source.CreatedAt, "this copy is of an earlier object at the same address; add 'exit "
                                "data delete(" +
                                    Source.Name + ")' before that object goes"};
  else if (Byte.Is == State::HostNewer)
    Remedy = {static_cast<Place>(Byte.Cause), "the host wrote it here; " + Update + " after that"};
  Found.report(Where, Reads + ", whose device copy is older than the host's", {Remedy});
}

void Checker::reportOutside(const Copy &Nearest, const KernelAccess &Access) {
  const Place Where = Found.placeOf(Access.Where.file, Access.Where.line);
  if (!Found.isNew(Mistake::OutsideSection, Where, Nearest.Name))
    return;
  const auto Offset = static_cast<std::intptr_t>(Access.Bytes.Begin - Nearest.Device.Begin);
  const std::string Position = Nearest.Device.holds(Access.Bytes.Begin, Access.Bytes.Bytes)
                                   ? "between its rows"
                                   : "which has " + std::to_string(Nearest.Device.Bytes) + " bytes";
  Found.report(Where,
               "kernel " + KernelName + " " + verbOf(Access) + " outside the section '" +
                   Nearest.Name + "': at byte " + std::to_string(Offset) + " of it, " + Position,
               {{Nearest.CreatedAt,
                 Nearest.Host.Begin == 0
                     ? "allocate more here, or check the loop's bounds"
                     : "widen the section in this data clause, or check the loop's bounds; a "
                       "section is [first:length], not [first:last]"}});
}

/// The pointer most likely came out of a record, just before.
void Checker::reportHostAddress(const KernelAccess &Access) {
  constexpr std::size_t LongestArray = std::size_t{1} << 32;
  for (std::size_t Age = 1; Age <= RecentReads.size(); ++Age) {
    const std::uintptr_t Read = RecentReads[(ReadCount - Age) % RecentReads.size()];
    const Copy *Holder = Copies.findOnDevice(Read);
    std::uintptr_t Pointer = 0;
    if (Holder && Holder->Device.holds(Read, sizeof Pointer))
      std::memcpy(&Pointer, backing(toPointer(Read)), sizeof Pointer);
    if (Pointer < SharedPageBytes || Access.Bytes.Begin - Pointer >= LongestArray)
      continue;
    return Found.report(
        Found.placeOf(Access.Where.file, Access.Where.line),
        kernelDoes("follows the pointer at", *Holder, Read - Holder->Device.Begin) +
            ", which holds a host address, outside every section",
        {{Holder->CreatedAt, "this copies the pointer alone; name what it points to in a data "
                             "clause too, such as copyin(s.p[0:n]), or use attach if that is "
                             "present already"}});
  }
}

} // namespace gangway::emulator
