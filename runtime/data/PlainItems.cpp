#include "data/PlainItems.h"

#include "data/Attachments.h"

#include <cstring>

namespace gangway::runtime {
namespace {

bool passHostValue(Context &C, const gangway_item &Item) {
  const Range Host = rangeOf(Item.base, Item.bytes);
  if (((Item.modifiers & GANGWAY_PREFER_DEVICE) && C.Table.mayHold(Host.Begin) &&
       C.Table.peek(Host.Begin)) ||
      C.Queues.writesHost(Host))
    return false;
  std::memcpy(Item.device, Item.base, Item.bytes);
  return true;
}

[[gnu::always_inline]] inline bool pointAtPlain(PresentTable &Table, gangway_item &Item,
                                                std::uint64_t Serial) {
  Mapping *M = peekPlain(Table, Item, plainRangeOf(Item));
  if (!M)
    return false;
  if (!isBarePointer(Item))
    M->NamedIn = Serial;
  pointAt(Item, *M);
  return true;
}

} // namespace

bool lookUpPlainItems(Context &C, std::span<gangway_item> All) {
  const std::uint64_t Serial = ++C.DirectiveCount;
  bool HasBare = false;
  for (gangway_item &Item : All) {
    if ((Item.modifiers & (GANGWAY_ESCAPES | GANGWAY_MOVES_POINTERS)) || mayAttach(C, Item))
      return false;
    if (Item.action == GANGWAY_VALUE) {
      if (!passHostValue(C, Item))
        return false;
    } else if (isBarePointer(Item)) {
      HasBare = true;
    } else if (!pointAtPlain(C.Table, Item, Serial)) {
      return false;
    }
  }
  // Which block a pointer with no bounds leads to depends on what the other items name.
  return !HasBare || std::ranges::all_of(All, [&](gangway_item &Item) {
    return Item.action == GANGWAY_VALUE || !isBarePointer(Item) ||
           pointAtPlain(C.Table, Item, Serial);
  });
}

} // namespace gangway::runtime
