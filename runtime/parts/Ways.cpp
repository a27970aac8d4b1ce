#include "parts/Ways.h"

#include "core/HostAccess.h"
#include "core/Pages.h"
#include "data/InferredSections.h"

namespace gangway::runtime {
namespace {

Address valueAt(const char *Name, Address Slot) {
  return addressOf(readPointer(Name, pointerTo(Slot)));
}

} // namespace

void noteWay(Context &C, const gangway_item &Item) {
  const std::span Hops(Item.layout->hops, Item.layout->hop_count);
  if (std::ranges::all_of(Hops, [&](const gangway_hop &Each) { return C.Table.find(Each.record); }))
    return;
  Mapping &Target = *C.Table.findOnDevice(addressOf(Item.present_begin));
  const auto Add = [&](const char *Name, Address Slot, Range Records) {
    const Address Value = valueAt(Name, Slot);
    WayPoint &Known = C.Table.Ways[Slot];
    if (Known.Value != Value)
      Known.Records = Records;
    Known.Part = {
        .name = Name, .kind = GANGWAY_PART_POINTER, .flags = GANGWAY_PART_WRITTEN, .stride = 1};
    Known.Value = Value;
    Known.Records = hull(Known.Records, Records);
    if (Target.books().Ways.insert(Slot).second)
      ++Known.Count;
    if (!Records.empty())
      C.Table.WaysByValue[Value] = Slot;
  };
  for (const gangway_hop &Each : Hops)
    Add(Each.name, Each.slot, rangeOf(pointerTo(Each.record), Each.bytes));
  Add(Item.name, addressOf(Item.pointer), {});
}

Range recordsOnWay(Context &C, Address Pointer) {
  const auto &Ways = C.Table.Ways;
  const auto Slot = C.Table.WaysByValue.find(Pointer);
  const auto Own = Slot == C.Table.WaysByValue.end() ? Ways.end() : Ways.find(Slot->second);
  if (Own == Ways.end() || Own->second.Value != Pointer || !hasReadableEnds(Own->second.Records))
    return {};
  // The program may have put something else in their place.
  const Range Records = Own->second.Records;
  C.Queues.waitForWritesTo(Records);
  for (auto Next = Ways.lower_bound(Records.Begin); Next != Ways.end() && Next->first < Records.End;
       ++Next)
    if (valueAt(Next->second.Part.name, Next->first) == Next->second.Value)
      return Records;
  return {};
}

void supplyRecordsOnWay(Context &C, Scope &S, gangway_item &Item) {
  if (Item.action != GANGWAY_PRESENT &&
      !(isBarePointer(Item) && (Item.modifiers & GANGWAY_IMPLICIT)))
    return;
  const Range Records = recordsOnWay(C, addressOf(Item.base));
  if (Records.empty() || C.Table.findOverlapping(Records) ||
      !(isBarePointer(Item) || Records.contains(Level(Item).Data.Span)))
    return;
  // The host may change the records while an asynchronous region runs.
  claimDevice(C, S);
  Item.action = GANGWAY_COPY;
  Item.modifiers =
      (Item.modifiers & ~GANGWAY_RECORD) | GANGWAY_IMPLICIT | GANGWAY_POINTER | GANGWAY_LOOSE;
  Item.rank = 1;
  Item.bounds = &S.FittedBounds.emplace_front(
      gangway_bound{static_cast<gangway_word>(Records.Begin - addressOf(Item.base)),
                    static_cast<gangway_word>(Records.bytes()), 1, -1, 0});
}

} // namespace gangway::runtime
