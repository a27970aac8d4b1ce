#include "data/Members.h"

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

Mapping *targetOf(PresentTable &Table, const gangway_item &Item, const gangway_member &Member) {
  const Address Own = valueAt(Item, Member.offset);
  if (Member.kind == GANGWAY_MEMBER_FORWARDS)
    return Table.findTarget(Own);
  if (Member.kind == GANGWAY_MEMBER_ANY_WAY || Own == 0)
    return Table.findTargetOrEnd(Own);
  Mapping *Target = Table.findTargetOrEnd(valueAt(Item, Member.leader));
  for (const gangway_member &Other : membersOf(Item))
    if (!Target && Other.kind == GANGWAY_MEMBER_RELATED && Other.leader == Member.leader)
      Target = Table.findTargetOrEnd(valueAt(Item, Other.offset));
  return Target;
}

} // namespace gangway::runtime
