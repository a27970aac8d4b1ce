// The Mapper's actions for the containers within an item. `copyout(rows)` of a vector of vectors is
// a `copyout` of the outer vector's elements, and one of each row's.
#include "data/Mapper.h"
#include "parts/Containers.h"
#include "parts/Links.h"

namespace gangway::runtime {
namespace {

/// With managed memory a header holds no address to translate, and moves as other bytes do.
void linkHeaders(const Context &C, Scope &S, const InnerItems &Inner) {
  if (!(C.ProgramFlags & GANGWAY_MEMORY_MANAGED))
    S.Links.insert(S.Links.end(), Inner.Headers.begin(), Inner.Headers.end());
}

} // namespace

void Mapper::enterInner(const gangway_item &Item, Items All, Counter Count) {
  // A region finds the inner elements by itself, at less cost.
  if (C.Table.findOnDevice(addressOf(Item.present_begin))->CreatedIn != Serial &&
      isCompute(thisThread().Site) && !(Item.modifiers & (GANGWAY_ALWAYS_IN | GANGWAY_ALWAYS_OUT)))
    return;
  InnerItems Inner(Item);
  linkHeaders(C, S, Inner);
  for (gangway_item &Each : Inner.items()) {
    leaveFastPath(All);
    refuseResized(C, Each, /*MayBeAnother=*/true);
    enterItem(Each, Inner.overlapping(Each), Count);
    noteContainer(C, S, Each);
    if (Count == &Mapping::DynamicCount && Each.present_bytes != 0 && Each.bounds->length > 0) {
      ++C.Table.findOnDevice(addressOf(Each.present_begin))->InnerCount;
      C.Table.HasInnerCounts = true;
    }
  }
}

/// A program may name the rows of a container one by one, as it would those of a `double **`. They
/// are present by then, so an upload that it counts on is made all the same, unless the device may
/// have newer values.
void Mapper::refillRows(Items All) {
  for (gangway_item &Item : All) {
    const Range Host = copiesIn(Item.action) ? Level(Item).Data.Span : Range{};
    const Mapping *M = Host.empty() ? nullptr : C.Table.findContaining(Host);
    if (M && M->InnerCount != 0 && M->NamedIn == M->CreatedIn && !M->IsPointedInto &&
        !M->HasEscaped)
      Item.modifiers |= GANGWAY_ALWAYS_IN;
  }
}

void Mapper::exitContainers(const gangway_item &Item) {
  const auto Exit = [&](const gangway_item &Each, bool IsInner) {
    refuseResized(C, Each, /*MayBeAnother=*/false);
    const std::optional<gangway_item> Cleared = leftByClearing(C, Each);
    exitLevel(Level(Cleared ? *Cleared : Each), IsInner);
  };
  Exit(Item, /*IsInner=*/false);
  InnerItems Inner(Item);
  for (const gangway_item &Each : Inner.items())
    Exit(Each, /*IsInner=*/true);
}

void Mapper::updateContainers(const gangway_item &Item) {
  const auto Update = [&](const gangway_item &Each) {
    refuseResized(C, Each, /*MayBeAnother=*/false);
    // The header is linked first, so that no download can put the device's stale one in its place.
    noteContainer(C, S, Each);
  };
  Update(Item);
  InnerItems Inner(Item);
  std::ranges::for_each(Inner.items(), Update);
  linkHeaders(C, S, Inner);
  linkParts(C, Q, S, Serial);
  updateLevel(Level(Item));
  for (const gangway_item &Each : Inner.items())
    updateLevel(Level(Each));
}

} // namespace gangway::runtime
