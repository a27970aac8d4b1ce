#include "parts/MovedLinks.h"

#include "core/Audit.h"
#include "core/HostAccess.h"
#include "parts/Links.h"
#include "parts/PartSlots.h"

#include <ranges>

namespace gangway::runtime {
namespace {

/// The value of a link in memory that nothing has filled. It differs from whatever a kernel stores.
constexpr Address Unfilled = ~Address{0};

/// The links of pointers in Host, with their slots. Those of containers never move.
auto linksIn(PresentTable &Table, Range Host) {
  return std::ranges::subrange(Table.Attachments.lower_bound(Host.Begin),
                               Table.Attachments.lower_bound(Host.End)) |
         std::views::filter(
             [](const auto &Each) { return Each.second.isLink() && !Each.second.IsOfContainer; });
}

Address hostValueAt(Address Slot) {
  return addressOf(readPointer({"(a linked pointer)", /*IsImplicit=*/true}, pointerTo(Slot)));
}

bool isDeviceAddress(Context &C, Address Value) {
  return C.Table.findOnDevice(Value) || C.isShared(pointerTo(Value));
}

/// For a pointer that has no link yet. If the two sides differ, either the host has changed its own
/// or a kernel has changed the device's.
Attachment idleLink(Context &C, const Mapping &Holder, Address Slot, Address OnDevice) {
  return {.Target = pointerTo(OnDevice),
          .PointerStores = C.PointerStores,
          .OnHost = OnDevice,
          .IsIdle = true,
          .IsMoved =
              OnDevice != hostValueAt(Slot) &&
              (Holder.Stores == Mapping::PointerStores::Seen || isDeviceAddress(C, OnDevice))};
}

void addIdleLink(Context &C, DeviceBytes &OnDevice, const Mapping &Holder, Address Slot,
                 std::uint64_t Serial) {
  if (C.Table.Attachments.contains(Slot))
    return;
  const bool IsNew = Holder.CreatedIn == Serial;
  // Another queue may be moving the pointers in another part of the block.
  if (!IsNew && Holder.Stores != Mapping::PointerStores::None)
    C.Queues.waitForAll(nullptr);
  Attachment Link{.Target = pointerTo(Unfilled),
                  .PointerStores = C.PointerStores,
                  .OnHost = Unfilled,
                  .IsIdle = true};
  if (Holder.mayBeFilledAt(Slot) || Holder.Stores != Mapping::PointerStores::None)
    Link = idleLink(C, Holder, Slot, IsNew ? hostValueAt(Slot) : OnDevice.read(Slot));
  C.Table.Attachments[Slot] = Link;
}

class MoveFinder {
public:
  MoveFinder(Context &C, Queue &Q) : C(C), OnDevice(C, Q) {}

  /// Host lies in Holder.
  void search(const Mapping &Holder, Range Host) {
    for (auto &[Slot, Link] : linksIn(C.Table, Host)) {
      Link.PointerStores = C.PointerStores;
      if (const Address Value = OnDevice.read(Slot); Value != addressOf(Link.Target)) {
        noteMove(Slot, Link, Value);
        C.Table.forgetWalks(Holder);
      }
    }
  }

  /// A kernel on any queue may be at work on these blocks.
  void searchRepointed() {
    if (std::exchange(C.Table.SearchedAt, C.PointerStores) == C.PointerStores)
      return;
    for (const Mapping *Each : C.Table.Repointed)
      if (!linksIn(C.Table, Each->Host).empty()) {
        C.Queues.waitForAll(nullptr);
        search(*Each, Each->Host);
      }
  }

private:
  void noteMove(Address Slot, Attachment &Link, Address Value) {
    if (HostValues.empty())
      HostValues = hostValuesOfLinks(C);
    const auto Known = HostValues.find(Value);
    Mapping *Target =
        Known != HostValues.end() ? C.Table.findTarget(Known->second) : C.Table.findOnDevice(Value);
    // A program that maps its data by hand may want the device address that it has stored.
    if (Known == HostValues.end() && Target && Link.IsIdle && !Target->IsLinkedTo)
      Target = nullptr;
    Link.Target = pointerTo(Value);
    Link.OnHost = Known != HostValues.end() ? Known->second
                  : Target                  ? Target->Host.Begin + (Value - Target->OnDevice)
                                            : Value;
    Link.IsMoved = true;
    Link.IsIdle = Link.OnHost == Value;
    if (Target && !Link.IsIdle)
      Target->books().Referrers.insert(Slot);
  }

  Context &C;
  DeviceBytes OnDevice;
  std::unordered_map<Address, Address> HostValues; ///< Of the links as they were, by the device's.
};

/// Even a store that is not of a pointer may have changed a link, so each is read.
void downloadLinks(Context &C, Queue &Q, Mapping &M, Range Host) {
  findMovedLinks(C, Q, &M, Host);
  for (auto &[Slot, Link] : linksIn(C.Table, Host)) {
    if (!std::exchange(Link.IsMoved, false))
      continue;
    copyGuarded(M.Name, Direction::ToHost, pointerTo(Slot), &Link.OnHost, sizeof Link.OnHost);
    if (ActiveAuditor) [[unlikely]]
      auditTransfer(Direction::ToHost, C.Queues.synchronous(), {Slot, sizeof Slot},
                    M.translate(Slot));
  }
}

void uploadLinks(Context &C, Queue &Q, Range Host) {
  std::vector<Address> Slots;
  for (auto &[Slot, Link] : linksIn(C.Table, Host)) {
    Slots.push_back(Slot);
    if (const Address Value = hostValueAt(Slot); Link.OnHost != Value)
      Link = {.Target = pointerTo(Value), .OnHost = Value, .IsIdle = true};
    Link.PointerStores = C.PointerStores;
    Link.IsMoved = false;
  }
  sendLinks(C, Q, Slots);
}

/// Whether the runtime has given the device's pointer another value than the host's.
bool isTranslated(const std::pair<const Address, Attachment> &Link) {
  return addressOf(Link.second.Target) != Link.second.OnHost;
}

/// A pointer to memory that both sides reach by one address moves as any other bytes do.
void dropSharedLinks(Context &C, Range Host) {
  auto Links = linksIn(C.Table, Host);
  if (std::ranges::all_of(Links, [&](const auto &Each) {
        return !isTranslated(Each) && isDeviceAddress(C, Each.second.OnHost);
      }))
    for (auto Each = Links.begin(); Each != Links.end();)
      C.Table.Attachments.erase((Each++).base());
}

} // namespace

std::unordered_map<Address, Address> hostValuesOfLinks(Context &C) {
  std::unordered_map<Address, Address> Values;
  for (const auto &[Slot, Each] : linksIn(C.Table, {0, Unfilled}))
    Values.emplace(addressOf(Each.Target), Each.OnHost);
  return Values;
}

void addIdleLinks(Context &C, Queue &Q, Scope &S, std::uint64_t Serial) {
  DeviceBytes OnDevice(C, Q);
  for (const auto &[Part, Base, Elements, Stores] : S.Records) {
    Mapping *Holder = C.Table.findContaining(Elements);
    if (!Holder)
      continue;
    const bool IsRepointed = Stores == Mapping::PointerStores::Seen;
    auto Links = linksIn(C.Table, Elements);
    if (IsRepointed ? C.Table.HasLinks : std::ranges::any_of(Links, isTranslated)) {
      const bool IsArray = !(Part->flags & GANGWAY_PART_SINGLE) && Holder->Host.Begin == Base &&
                           Holder->Base == Base && Holder->Host.bytes() % Part->stride == 0;
      for (const unsigned Offset : std::span(Part->pointers, Part->pointer_count))
        PartSlots(*Part, {.kind = GANGWAY_PART_POINTER, .offset = Offset}, Base,
                  IsArray && Part->kind != GANGWAY_PART_ARRAY ? Holder->Host : Elements)
            .forEach([&](gangway_word, Address Slot) {
              if (IsRepointed || Holder->mayBeFilledAt(Slot))
                addIdleLink(C, OnDevice, *Holder, Slot, Serial);
            });
      if (IsRepointed)
        C.Table.forgetWalks(*Holder);
    }
    if (Stores > Holder->Stores) {
      Holder->Stores = Stores;
      C.Table.Repointed.insert(Holder);
    }
  }
  S.Records.clear();
}

void findMovedLinks(Context &C, Queue &Q, const Mapping *Holder, Range Host) {
  MoveFinder Finder(C, Q);
  Finder.searchRepointed();
  if (Holder)
    Finder.search(*Holder, Host);
}

bool hasOwnValue(Context &C, DeviceBytes &OnDevice, Address Slot, bool IsUsed) {
  Mapping &Holder = *C.Table.find(Slot);
  const auto Known = C.Table.Attachments.find(Slot);
  // Asking takes a wait, so a link records the answer.
  if (C.mayHaveOwnValue(Holder, Slot) && Known != C.Table.Attachments.end()) {
    if (OnDevice.read(Slot) == addressOf(Known->second.Target))
      Known->second.PointerStores = C.PointerStores;
    else
      findMovedLinks(C, OnDevice.queue(), &Holder, {Slot, Slot + sizeof Slot});
  }
  if (Known != C.Table.Attachments.end() ||
      (!Holder.mayBeFilledAt(Slot) && Holder.Stores == Mapping::PointerStores::None))
    return false;
  const Address Value = OnDevice.read(Slot);
  if (Value == hostValueAt(Slot))
    return false;
  if (isDeviceAddress(C, Value) || (Value == 0 && !IsUsed) ||
      (Value != 0 && Holder.Stores == Mapping::PointerStores::Unseen))
    return true;
  C.Table.Attachments[Slot] = idleLink(C, Holder, Slot, Value);
  return false;
}

Address pointerValue(const Context &C, const gangway_part &Part, Address Slot) {
  const auto Known = C.Table.Attachments.find(Slot);
  return Known != C.Table.Attachments.end() && Known->second.IsMoved ? Known->second.OnHost
                                                                     : Header(Part, Slot).begin();
}

void transferLinks(Context &C, Queue &Q, Direction D, Mapping &M, Range Host) {
  dropSharedLinks(C, Host);
  if (D == Direction::ToDevice)
    uploadLinks(C, Q, Host);
  else if (!linksIn(C.Table, Host).empty())
    downloadLinks(C, Q, M, Host);
  // The two sides agree again, as far as the pointers that are not links go.
  if (M.Stores != Mapping::PointerStores::None && Host == M.Host) {
    M.Stores = Mapping::PointerStores::None;
    C.Table.Repointed.erase(&M);
    ++C.Table.WalkStamp;
  }
}

} // namespace gangway::runtime
