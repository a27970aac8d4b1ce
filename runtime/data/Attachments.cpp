#include "data/Attachments.h"

#include "data/Lookup.h"
#include "data/Members.h"

namespace gangway::runtime {
namespace {

/// What follows the pointer in a descriptor of that size.
std::span<const char> boundsAfter(void *const *Pointer, std::size_t DescriptorBytes) {
  return {reinterpret_cast<const char *>(Pointer + 1),
          std::max(DescriptorBytes, sizeof *Pointer) - sizeof *Pointer};
}

void storeOnDevice(Context &C, Queue &Q, void **Pointer, void *Value, std::span<const char> Bounds,
                   const char *Name) {
  const Mapping &Holder = *C.Table.find(addressOf(Pointer));
  char *OnDevice = Holder.translate(addressOf(Pointer));
  Holder.Checked.clear();
  C.Table.forgetWalks(Holder);
  C.Bus.uploadValue(Q, OnDevice, static_cast<const void *>(&Value), sizeof Value, Name);
  C.Bus.uploadValue(Q, OnDevice + sizeof Value, Bounds.data(), Bounds.size(), Name);
}

/// False if there is nothing to attach, or nothing to attach it to. A null pointer stays null.
bool attach(Context &C, Queue &Q, void **Pointer, Mapping *Target, unsigned DescriptorBytes = 0) {
  const std::span<const char> Bounds = boundsAfter(Pointer, DescriptorBytes);
  if (!C.Table.findContaining(rangeOf(Pointer, sizeof *Pointer + Bounds.size())) ||
      (!Target && *Pointer && !C.isShared(*Pointer)))
    return false;
  if (Target)
    Target->IsPointedInto = Target->IsAttachedTo = true;
  void *Value = Target ? Target->translate(addressOf(*Pointer)) : *Pointer;
  Attachment &State = C.Table.Attachments[addressOf(Pointer)];
  const std::size_t Count = State.Target == Value ? State.Count + 1 : 1;
  if (Count > 1 && std::ranges::equal(State.Bounds, Bounds)) {
    State.Count = Count;
    return true;
  }
  State = {Count, Value, C.PointerStores, {Bounds.begin(), Bounds.end()}, addressOf(*Pointer)};
  storeOnDevice(C, Q, Pointer, Value, Bounds, "(runtime: attach)");
  return true;
}

/// Only a section that a clause states says that the device's pointer is to be null. Otherwise the
/// device may have given it a value of its own, from its heap.
bool attachesNull(const gangway_item &Item) {
  return Item.rank != 0 && Item.action != GANGWAY_NO_CREATE && !(Item.modifiers & GANGWAY_IMPLICIT);
}

void attachLevel(Context &C, Queue &Q, Scope &S, const Level &L) {
  const unsigned DescriptorBytes = L.Pointer == L.Item.pointer ? L.Item.descriptor_bytes : 0;
  if (L.Pointer && (L.Base || attachesNull(L.Item)) &&
      attach(C, Q, L.Pointer, lookUp(C, L), DescriptorBytes))
    S.Attached.push_back(L.Pointer);
  L.forEachRow([&](const Level &Row) { attachLevel(C, Q, S, Row); });
}

} // namespace

void attachPointers(Context &C, Queue &Q, Scope &S, const gangway_item &Item,
                    std::uint64_t Serial) {
  if (Item.action == GANGWAY_ATTACH && Item.pointer &&
      attach(C, Q, Item.pointer, C.Table.findTargetOrEnd(addressOf(*Item.pointer)),
             Item.descriptor_bytes))
    S.Attached.push_back(Item.pointer);
  if (!maps(Item.action))
    return;
  if (Item.rank > 1 || (Item.pointer && C.Table.find(addressOf(Item.pointer))))
    attachLevel(C, Q, S, Level(Item));
  if (Item.present_bytes == 0)
    return;
  // These stay attached for as long as the copy lasts.
  for (const gangway_member &Each : membersOf(Item)) {
    void **Member = placeOf(Item, Each);
    const Mapping *Holder = C.Table.find(addressOf(Member));
    if (Holder && Holder->CreatedIn == Serial && *Member)
      attach(C, Q, Member, targetOf(C.Table, Item, Each));
  }
}

void forgetNullAttachments(Context &C, Range Host) {
  auto &All = C.Table.Attachments;
  for (auto Each = All.lower_bound(Host.Begin); Each != All.end() && Each->first < Host.End;)
    Each = !Each->second.isLink() && !Each->second.Target ? All.erase(Each) : std::next(Each);
}

void detach(Context &C, Queue &Q, void **Pointer, bool Finalize) {
  const auto Found = C.Table.Attachments.find(addressOf(Pointer));
  if (Found == C.Table.Attachments.end() || Found->second.isLink() ||
      (!Finalize && --Found->second.Count != 0))
    return;
  const std::size_t DescriptorBytes = sizeof *Pointer + Found->second.Bounds.size();
  C.Table.Attachments.erase(Found);
  storeOnDevice(C, Q, Pointer,
                readPointer({"(a pointer to detach)", /*IsImplicit=*/false},
                            static_cast<const void *>(Pointer)),
                boundsAfter(Pointer, DescriptorBytes), "(runtime: detach)");
}

} // namespace gangway::runtime
