// The quick way for the commonest item, such as `present(a[0:n])` or `copy(x)`: one run of bytes
// that is already present, and holds no pointer that needs attaching.
#pragma once

#include "core/Context.h"
#include "data/Assembly.h"

#include <span>

namespace gangway::runtime {

/// The bytes of a whole object, or of a valid section of one dimension; empty for any other item.
inline Range plainRangeOf(const gangway_item &Item) {
  if (Item.rank != 1)
    return Item.rank == 0 ? rangeOf(Item.base, Item.bytes) : Range{};
  const gangway_bound &Bound = *Item.bounds;
  std::size_t Bytes = 0;
  if (Bound.lower < 0 || Bound.length < 0 ||
      (Bound.extent > 1 && Bound.length > Bound.extent - Bound.lower) ||
      __builtin_mul_overflow(static_cast<gangway_size>(Bound.length), Bound.stride, &Bytes))
    return {};
  return rangeOf(pointerTo(addressOf(Item.base) + (Bound.lower * Bound.stride)), Bytes);
}

/// The mapping, which may be lazy, that holds Host for the item. Null if the item needs more than
/// a reference to one.
[[gnu::always_inline]] inline Mapping *peekPlain(PresentTable &Table, const gangway_item &Item,
                                                 Range Host) {
  constexpr unsigned NeedMore =
      GANGWAY_ALWAYS_IN | GANGWAY_ALWAYS_OUT | GANGWAY_RESULT | GANGWAY_UNBOUNDED;
  if (!maps(Item.action) || (Item.modifiers & NeedMore) || !Item.base)
    return nullptr;
  Mapping *M = nullptr;
  if (isBarePointer(Item)) {
    M = Table.peekTarget(addressOf(Item.base));
    if (M && (Item.modifiers & GANGWAY_RECORD) && !M->Host.contains(recordBytesOf(Item)))
      return nullptr;
  } else if (Host.Begin < Host.End) {
    M = Table.peekContaining(Host);
  }
  return M && M->Unnamed.empty() ? M : nullptr;
}

/// Tells the launcher where the item's data is.
inline void pointAt(gangway_item &Item, const Mapping &M) {
  Item.device = M.translate(addressOf(Item.base));
  Item.present_bytes = M.Host.bytes();
  Item.present_begin = pointerTo(M.OnDevice);
}

/// Does all the data actions of a region whose items are plain or are scalars by value, and takes
/// no references: the caller keeps the device's lock until the region ends. The addresses may be
/// placeholders; see LazyBlocks.h. False if some item needs the Mapper.
bool lookUpPlainItems(Context &C, std::span<gangway_item> All);

} // namespace gangway::runtime
