#include "core/Members.h"

#include <cstring>

namespace gangway::runtime {
namespace {

/// The object may be packed.
Address valueAt(const gangway_item &Item, unsigned Offset) {
  Address Value = 0;
  std::memcpy(&Value, pointerTo(addressOf(Item.base) + Offset), sizeof Value);
  return Value;
}

} // namespace

Mapping *targetOfMember(PresentTable &Table, const gangway_item &Item, unsigned Number) {
  const Address Own = valueAt(Item, Item.members[Number]);
  constexpr unsigned Deciding = GANGWAY_FORWARDS | GANGWAY_POINTER | GANGWAY_HAS_LEADERS;
  if ((Item.modifiers & Deciding) == GANGWAY_FORWARDS)
    return Table.findTarget(Own);
  if (!(Item.modifiers & GANGWAY_HAS_LEADERS) || Own == 0)
    return Table.findTargetOrEnd(Own);
  const unsigned *Leaders = Item.members + Item.member_count;
  Mapping *Target = Table.findTargetOrEnd(valueAt(Item, Leaders[Number]));
  for (unsigned Other = 0; !Target && Other < Item.member_count; ++Other)
    if (Leaders[Other] == Leaders[Number])
      Target = Table.findTargetOrEnd(valueAt(Item, Item.members[Other]));
  return Target;
}

} // namespace gangway::runtime
