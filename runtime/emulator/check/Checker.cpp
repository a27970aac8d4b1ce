// Follows the runtime: which copies there are, and what each transfer does to their bytes.
#include "emulator/check/Checker.h"

#include <cerrno>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace gangway::emulator {

using runtime::Direction;

namespace {

constinit Checker *Instance = nullptr;
constinit thread_local unsigned GuardDepth = 0;

/// The kernel answers with an error where a load would fault.
bool isReadable(std::uintptr_t Address) {
  static const int Sink = memfd_create("gangway-probe", MFD_CLOEXEC);
  return pwrite(Sink, toPointer(Address), 1, 0) == 1 || errno != EFAULT;
}

bool coversAll(const gangway_item &Item) {
  return Item.present_bytes ==
         (Item.rank == 0 ? Item.bytes : Item.bounds[0].length * Item.bounds[0].stride);
}

/// A clause that was to copy a new object in has found the copy of an earlier one at its address.
void adopt(Copy &Found, const gangway_item &Item) {
  if (Found.HostLife == Copy::Life::Reused && !(Item.modifiers & GANGWAY_POINTER) &&
      (Item.action == GANGWAY_COPY || Item.action == GANGWAY_COPYIN))
    Found.HostLife = Copy::Life::Adopted;
}

Range offsetsIn(const Copy &Holder, Range OnDevice) {
  return {OnDevice.Begin - Holder.Device.Begin,
          std::min(OnDevice.end(), Holder.Device.end()) - OnDevice.Begin};
}

} // namespace

Checker::Guard::Guard(Checker &Owner) {
  if (GuardDepth++ == 0)
    Lock = std::unique_lock(Owner.Mutex);
}

Checker::Guard::~Guard() { --GuardDepth; }

bool Checker::Guard::isHeld() { return GuardDepth != 0; }

Checker *Checker::get() { return Instance; }

Checker &Checker::start(Streams &Work) {
  Work.runAtOnce();
  Instance = new Checker(Work);
  watchHost();
  return *Instance;
}

void Checker::created(const Data &New) {
  const Guard Held(*this);
  settleLoans();
  Quiet.forget();
  Copy &Added = Copies.insert({toInteger(New.OnDevice), New.Bytes}, toInteger(New.Host));
  Added.Base = toInteger(New.Base);
  Added.Name = New.Name;
  Added.HasSourceName = !New.Site || New.Site->file;
  Added.CreatedAt = Found.placeOf(New.Site);
  if (New.HasContents)
    agree(Added, {0, New.Bytes}, Added.CreatedAt);
}

void Checker::hasGaps(const void *OnDevice, std::span<const Gap> Gaps) {
  const Guard Held(*this);
  Copy *Target = Copies.findOnDevice(toInteger(OnDevice));
  if (!Target)
    return;
  Target->Gaps.clear();
  for (const Gap &Each : Gaps)
    Target->Gaps.push_back({Each.Offset, Each.Bytes});
}

void Checker::declared(const void *OnDevice) {
  const Guard Held(*this);
  if (Copy *Target = Copies.findOnDevice(toInteger(OnDevice)))
    Target->change({0, Target->Device.Bytes},
                   [](Cell /*Old*/, std::size_t /*At*/) -> Cell { return {State::Agreed, 0}; });
}

void Checker::entered(std::span<const gangway_item> Items) {
  const Guard Held(*this);
  for (const gangway_item &Item : Items)
    if (Copy *Used = Copies.findOnDevice(toInteger(Item.present_begin)))
      adopt(*Used, Item);
}

void Checker::deleted(const void *OnDevice) {
  const Guard Held(*this);
  if (Copy *Old = Copies.findOnDevice(toInteger(OnDevice)))
    Copies.retire(*Old);
}

/// A kernel holds the streams' lock when it takes ours, so this comes before a Guard.
QueuePosition Checker::positionOf(const Origin &From) {
  return Work.mark(*reinterpret_cast<WorkQueue *>(From.OnStream));
}

void Checker::moved(const Transfer &Moved) {
  Step Own{positionOf(Moved.From), Moved.From.Queue};
  const Guard Held(*this);
  settleLoans();
  Quiet.forget();
  announceStep(Own);
  const Range Host{toInteger(Moved.Host), Moved.Bytes};
  const Place Where = Own.Where = Found.placeOf(Moved.From.Site);
  Copy *Target = Copies.findOnDevice(toInteger(Moved.OnDevice));
  const bool IsOwnHost =
      Target && Host.Begin - Target->Host.Begin == toInteger(Moved.OnDevice) - Target->Device.Begin;
  if (Moved.Way == Direction::ToHost)
    Copies.forEachOnHost(Host, [&](Copy &Other, Range Offsets) {
      if (&Other != Target || !IsOwnHost)
        noteHostWrite(Other, Offsets, Where);
    });
  if (Moved.OwnsHost)
    claim({Host, Moved.Way, Own, Target ? Target->Name : "data"});
  if (!Target)
    return;

  const Range Offsets = offsetsIn(*Target, {toInteger(Moved.OnDevice), Moved.Bytes});
  if (Moved.Way == Direction::ToHost) {
    if (const Step *Writer =
            mayOverlapOtherWork(Own) ? findUnawaitedWriter(*Target, Offsets, Own) : nullptr)
      reportUnawaited(*Target, Where, "this copies back '" + Target->Name + "'", *Writer, "writes");
    if (Own.isAsync())
      Target->readsOf(Own.Position.At.Queue.get()).note(Offsets, numberAsyncReader(Own));
  }
  if (!IsOwnHost) {
    if (Moved.Way == Direction::ToHost)
      return;
    // This is for acc_memcpy_to_device. The runtime orders the pointers that other directives send.
    if (const Step *Reader =
            Moved.From.Site->construct == GANGWAY_UPDATE && mayOverlapOtherWork(Own)
                ? findUnawaitedReader(*Target, Offsets, Own)
                : nullptr)
      reportUnawaited(*Target, Where, "this overwrites '" + Target->Name + "'", *Reader, "reads");
    return agree(*Target, Offsets, Where);
  }
  Target->HostLife = Copy::Life::Live;
  if (Moved.Way == Direction::ToHost)
    return download(*Target, Offsets, Where);
  checkUpload(*Target, Offsets, Own);
  upload(*Target, Offsets, Where);
  noteAsyncWork(Stretch::Last, Own);
}

void Checker::filled(Range OnDevice) {
  const Guard Held(*this);
  if (Copy *Target = Copies.findOnDevice(OnDevice.Begin))
    agree(*Target, offsetsIn(*Target, OnDevice), 0);
}

/// For bytes that the program has set apart from the host's on purpose.
void Checker::agree(Copy &Target, Range Offsets, Place Where) {
  Target.ProbedIn = 0;
  const bool HasHost = canReadHost(Target);
  Target.change(Offsets, [&](Cell /*Old*/, std::size_t At) -> Cell {
    return {State::Agreed, HasHost ? Target.hostByte(At) : 0U, Where};
  });
}

/// What the host has missed from an earlier copy, this one misses too.
void Checker::upload(Copy &Target, Range Offsets, Place Where) {
  const std::uint64_t Writer = ++Stretch::Last;
  Target.change(Offsets, [=, Bytes = Target.hostBytes()](Cell /*Old*/, std::size_t At) -> Cell {
    return {State::Agreed, Bytes[At], Where, Writer};
  });
  const Range Host{Target.Host.Begin + Offsets.Begin, Offsets.Bytes};
  Copies.forEachOnHost(Host, [&](const Copy &Earlier, Range Shared) {
    if (!Earlier.IsGhost)
      return;
    for (std::size_t At = Shared.Begin; At < Shared.end(); ++At)
      if (const Cell Old = Earlier[At]; Old.spoilsHost() && Old.Seen == Earlier.hostByte(At))
        Target.set(Earlier.Host.Begin + At - Target.Host.Begin, {Old.Is, Old.Seen, Old.Cause});
  });
}

/// The bytes may still be on their way to the host.
void Checker::download(Copy &Source, Range Offsets, Place Where) {
  Source.change(Offsets, [=, Bytes = Source.deviceBytes()](Cell Old, std::size_t At) -> Cell {
    const bool HasValue = Old.Is != State::Unwritten && Old.Is != State::Garbage;
    return {HasValue ? State::Agreed : State::Garbage, Bytes[At], Where};
  });
}

void Checker::claim(Claim New) {
  auto Next = firstEndingAfter(Claims, New.Host.Begin, [](const Claim &Each) { return Each.Host; });
  while (Next != Claims.end() && Next->first < New.Host.end())
    Next = Claims.erase(Next);
  Claims.emplace(New.Host.Begin, std::move(New));
}

/// A library may have unmapped the memory, and a program may map addresses that it only reserved.
bool Checker::canReadHost(Copy &Target) {
  if (Target.hasHost() && std::exchange(Target.ProbedIn, Launches + 1) != Launches + 1 &&
      !(isReadable(Target.Host.Begin) && isReadable(Target.Host.end() - 1)))
    Target.HostLife = Copy::Life::Freed;
  return Target.hasHost();
}

void Checker::passed(const gangway_site *Site, const void *OnDevice, std::size_t Bytes) {
  // The kernel may use only some members of anything larger.
  if (Bytes > sizeof(double))
    return;
  const Guard Held(*this);
  KernelName.clear();
  Launched = {};
  Launched.Where = Found.placeOf(Site);
  if (Copy *Source = Copies.findOnDevice(toInteger(OnDevice)))
    checkRead(*Source, offsetsIn(*Source, {toInteger(OnDevice), Bytes}), {Site->file, Site->line});
}

void Checker::launching(const Origin &From, std::span<const gangway_item> Items) {
  const QueuePosition Position = positionOf(From);
  const Guard Held(*this);
  settleLoans();
  Announced[std::this_thread::get_id()] = {{Position, From.Queue, Found.placeOf(From.Site)}, Items};
  for (const gangway_item &Item : Items) {
    Copy *Used = Copies.findOnDevice(toInteger(Item.present_begin));
    if (!Used)
      continue;
    if (!std::exchange(Used->HasSourceName, true))
      Used->Name = coversAll(Item) ? Item.name : rootOf(Item.name);
    adopt(*Used, Item);
  }
}

std::string Checker::byteOf(const Copy &Target, std::size_t Offset, const std::string &Name) {
  const bool IsScalar = Target.Device.Bytes <= sizeof(double) && Name.back() != ']';
  if (IsScalar || Target.Name.empty())
    return "'" + Name + "'";
  return "byte " + std::to_string(Offset) + " of '" + Name + "'";
}

} // namespace gangway::emulator
