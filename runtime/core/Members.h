// The pointers inside an item's object, and the present data that each stands for.
#pragma once

#include "core/PresentTable.h"

#include <ranges>

namespace gangway::runtime {

/// The host's place of the pointer at Offset.
inline void **memberAt(const gangway_item &Item, unsigned Offset) {
  return reinterpret_cast<void **>(pointerTo(addressOf(Item.base) + Offset));
}

inline auto membersOf(const gangway_item &Item) {
  return std::views::transform(std::span(Item.members, Item.member_count),
                               [&](unsigned Offset) { return memberAt(Item, Offset); });
}

/// The mapping that translates the item's pointer with that Number; null if there is none.
Mapping *targetOfMember(PresentTable &Table, const gangway_item &Item, unsigned Number);

} // namespace gangway::runtime
