// The pointers inside an item's object, and the present data that each stands for.
#pragma once

#include "core/PresentTable.h"

#include <ranges>

namespace gangway::runtime {

inline std::span<const gangway_member> membersOf(const gangway_item &Item) {
  if (!Item.layout)
    return {};
  return {Item.layout->members, Item.layout->member_count};
}

/// Where the host has the pointer.
inline void **placeOf(const gangway_item &Item, const gangway_member &Member) {
  return reinterpret_cast<void **>(pointerTo(addressOf(Item.base) + Member.offset));
}

inline auto pointersIn(const gangway_item &Item) {
  return std::views::transform(membersOf(Item),
                               [&](const gangway_member &Each) { return placeOf(Item, Each); });
}

/// The mapping that translates the pointer; null if there is none.
Mapping *targetOf(PresentTable &Table, const gangway_item &Item, const gangway_member &Member);

} // namespace gangway::runtime
