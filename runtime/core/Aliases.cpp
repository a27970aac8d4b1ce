#include "core/Aliases.h"

#include "core/Members.h"

namespace gangway::runtime {
namespace {

bool isImplicit(const gangway_item &Item) {
  return (Item.modifiers & GANGWAY_IMPLICIT) || Item.action == GANGWAY_VALUE;
}

bool isInferred(const gangway_item &Item) {
  return isImplicit(Item) && (Item.modifiers & GANGWAY_POINTER) && Item.rank != 0;
}

/// An inferred section in the block that Pointer leads to, if that is new and holds only such.
const gangway_item *inferredSectionAt(Context &C, std::span<const gangway_item> All,
                                      const void *Pointer, std::uint64_t Serial) {
  const Mapping *M = Pointer ? C.Table.findTarget(addressOf(Pointer)) : nullptr;
  if (!M || M->CreatedIn != Serial)
    return nullptr;
  const gangway_item *Found = nullptr;
  for (const gangway_item &Item : All) {
    if (addressOf(Item.present_begin) != M->OnDevice || isBarePointer(Item))
      continue;
    if (!isInferred(Item) || (Item.modifiers & GANGWAY_RECORD))
      return nullptr;
    Found = &Item;
  }
  return Found;
}

} // namespace

void checkInferredSections(Context &C, std::span<const gangway_item> All, std::uint64_t Serial) {
  const auto Check = [&](const char *Prefix, const gangway_item &Item, const void *Pointer) {
    const gangway_item *Section = inferredSectionAt(C, All, Pointer, Serial);
    if (Section && Section != &Item)
      warnOnce(format("%s'%s' has no known extent and leads into '%s', which is all of that array "
                      "that the device has; if it goes further, name the array in a data clause",
                      Prefix, Item.name, Section->name));
  };
  for (const gangway_item &Item : All) {
    if (isImplicit(Item) && isBarePointer(Item))
      Check("", Item, Item.base);
    if (Item.modifiers & GANGWAY_FOLLOWED)
      for (void **Member : membersOf(Item))
        Check("a pointer in ", Item, *Member);
  }
}

Range globalAround(Range Host) {
  const gangway_module &Source = *thisThread().Site->module;
  for (const gangway_global &Each : std::span(Source.globals, Source.global_count))
    if (const Range Whole = rangeOf(Each.host, Each.bytes);
        Each.kind == GANGWAY_GLOBAL_UNDECLARED && Each.slot && Whole.contains(Host))
      return Whole;
  return {};
}

} // namespace gangway::runtime
