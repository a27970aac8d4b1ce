// The Mapper's actions at the end of a construct, and those of `exit data` and `update`.
#include "data/Mapper.h"

#include "core/Pages.h"
#include "data/Assembly.h"
#include "data/Attachments.h"
#include "data/Changes.h"
#include "data/Gathering.h"
#include "data/Lookup.h"
#include "data/MovedPointers.h"
#include "parts/Containers.h"
#include "parts/Links.h"
#include "parts/MovedLinks.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

/// Below this a prefetch costs more than the page faults that it saves.
constexpr std::size_t SmallestPrefetch = 256 * KiB;

/// False for a constant, which kernels cannot rightly have changed.
bool canCopyBack(Context &C, const Hold &H) {
  const unsigned Ends = writableEnds(H.Data.Span);
  if (Ends == 1)
    C.failAbout(Error::InvalidDataSection, H.Name, H.Data.Span,
                "reaches into read-only memory, so it cannot be copied back; give its true bounds "
                "in a data clause");
  return Ends != 0 || C.Dev.kindOf(pointerTo(H.Data.Span.Begin)) != MemoryKind::Pageable;
}

bool passesConstants(const gangway_site *Site) {
  return !isRoutine(Site) && (Site->module->flags & GANGWAY_PASSES_CONSTANTS);
}

bool isReturned(Context &C, const Hold &H) {
  switch (H.CopyOut) {
  case Hold::Return::IfPointedInto:
    return H.Held->isUnused() && H.Held->IsPointedInto && canCopyBack(C, H);

  case Hold::Return::IfWritable:
    return H.Held->isUnused() && canCopyBack(C, H);
  case Hold::Return::IfLast:
    return H.Held->isUnused() && (!passesConstants(thisThread().Site) || canCopyBack(C, H));
  default:
    return H.CopyOut == Hold::Return::Always;
  }
}

/// The mapping that holds all that the level names.
Mapping *peekWhole(Context &C, const Level &L) {
  if (isBarePointer(L.Item))
    return C.Table.peekTarget(addressOf(L.Base));
  return L.Data.Span.empty() ? nullptr : C.Table.peekContaining(L.Data.Span);
}

} // namespace

Hold::Return Mapper::returnOf(const Level &L) {
  if (L.Item.modifiers & GANGWAY_NARROWED)
    return Hold::Return::IfPointedInto;
  // An array of pointers is only a way to its rows.
  if (!copiesOut(L.Item.action) || L.holdsPointers())
    return Hold::Return::Never;

  // The region may only write under a condition, which never holds for a constant.
  if (isInferred(L.Item))
    return Hold::Return::IfWritable;
  return L.Item.modifiers & GANGWAY_ALWAYS_OUT ? Hold::Return::Always : Hold::Return::IfLast;
}

Section Mapper::dataOf(const Level &L, const Mapping &M) {
  return isBarePointer(L.Item) ? Section::contiguous(M.Host) : L.Data;
}

void Mapper::leaveScope() {
  for (const Link &Each : S.Returned)
    refuseFreedElements(C, *Each.Part, Each.Slot);
  for (const Assembly &Each : S.Assemblies)
    takeApart(C, Q, Each);
  if (S.HoldsLock) {
    scatterSections(C, Q, S);
    returnChanges(C, Q, S);
    for (const WatchedBytes &Each : S.Watched)
      if (Mapping *M = C.Table.findContaining(Each.Host))
        transferLinks(C, Q, Direction::ToHost, *M, Each.Host);
  }
  const MovedPointers Moved(C, Q, S);
  bool HasMoreToDo = false;
  for (const Hold &H : S.Holds) {
    --H.Held->StructuredCount;
    HasMoreToDo |= H.Held->isUnused() || H.CopyOut == Hold::Return::Always;
  }
  if (HasMoreToDo)
    copyOutAndDelete();
  Moved.storeOnHost(Q);
  // Pointers inside what was just deleted are gone, and need no restoring.
  for (void **Pointer : S.Attached)
    detach(C, Q, Pointer, /*Finalize=*/false);
  for (const Block &Temporary : S.Temporaries)
    C.Memory.release(Temporary, &Q);
}

void Mapper::exitData(Items All) {
  // The directive's clauses share one finalize.
  bool Finalize = false;
  for (const gangway_item &Item : All) {
    Finalize |= (Item.modifiers & GANGWAY_FINALIZE) != 0;
    if (Item.modifiers & GANGWAY_CONTAINERS)
      exitContainers(Item);
    else if (Item.action != GANGWAY_DETACH)
      exitLevel(Level(Item));
    else if (Item.pointer)
      S.Attached.push_back(Item.pointer);
  }
  copyOutAndDelete();
  for (void **Pointer : S.Attached)
    detach(C, Q, Pointer, Finalize);
}

void Mapper::exitLevel(const Level &L, bool IsInner) {
  // Finding a lazy block would allocate it, only for it to be deleted.
  Mapping *M = C.Lazy.empty() || L.Item.action != GANGWAY_DELETE ? nullptr : peekWhole(C, L);
  if (!M)
    M = findMapping(C, L);
  if (!M && !needsNoCopy(C, L)) {
    // Unlike the directive, acc_copyout and acc_delete need their data to be present.
    if (isRoutine(thisThread().Site))
      failAbsent(C, L);
    return;
  }
  L.forEachRow([&](const Level &Row) { exitLevel(Row); });
  const Section Data = M ? dataOf(L, *M) : Section{};
  // What only a construct holds is left alone, and so is the pointer that the construct attached.
  const bool IsCounted = Data.Span.empty() || M->DynamicCount != 0 || M->ExitedIn == Serial;
  if (L.Pointer && IsCounted)
    S.Attached.push_back(L.Pointer);
  if (Data.Span.empty())
    return;
  if (IsCounted)
    M->ExitedIn = Serial;
  // Only acc_unmap_data takes the last count of what acc_map_data has mapped.
  const std::size_t Least = M->From == Mapping::Origin::User ? 1 : 0;
  if (M->DynamicCount > Least)
    M->DynamicCount = L.Item.modifiers & GANGWAY_FINALIZE ? Least : M->DynamicCount - 1;
  M->InnerCount = std::min(M->InnerCount - (IsInner && M->InnerCount != 0), M->DynamicCount);
  if (copiesOut(L.Item.action))
    refuseGaps(C, L, *M, Data);
  Hold::Return When = M->Host.contains(Data.Span) ? returnOf(L) : Hold::Return::Never;
  // The program has let go of this row, although the container around it has not.
  if (When == Hold::Return::IfLast && !IsInner && M->InnerCount != 0 &&
      M->InnerCount == M->DynamicCount && M->StructuredCount == 0)
    When = Hold::Return::Always;
  S.Holds.push_back({M, Data, L.Item.name, When});
}

void Mapper::copyOutAndDelete() {
  // A transfer issues the withheld regions, which must know by then that nothing reads these.
  if (!C.Lazy.empty())
    for (const Hold &H : S.Holds)
      if (H.Held->IsLazy && H.Held->isUnused())
        C.deleteMapping(*H.Held, H.IsImplicit);
  // A link can only be traced back to a block that is still there.
  if (!C.Table.Repointed.empty() && std::ranges::any_of(S.Holds, [](const Hold &H) {
        return H.Held->IsLinkedTo && H.Held->isUnused();
      }))
    findMovedLinks(C, Q);
  for (const Hold &H : S.Holds) {
    Mapping &M = *H.Held;
    if (!isReturned(C, H) || M.ReturnedIn == Serial)
      continue;
    transfer(Direction::ToHost, M, H.Data, {H.Name, H.IsImplicit});
    if (H.Data.RunBytes == M.Host.bytes())
      M.ReturnedIn = Serial;
  }
  for (const Hold &H : S.Holds)
    if (H.Held->isUnused() && !H.Held->Host.empty())
      C.deleteMapping(*H.Held, H.IsImplicit);
  if (!C.Table.Dangling.empty())
    resetDanglingLinks(C, Q);
}

void Mapper::update(Items All) {
  for (const gangway_item &Item : All) {
    if (Item.modifiers & GANGWAY_CONTAINERS)
      updateContainers(Item);
    else
      updateLevel(Level(Item));
  }
}

void Mapper::updateLevel(const Level &L) {
  if (L.holdsPointers()) {
    L.forEachRow([&](const Level &Row) { updateLevel(Row); });
    return;
  }
  const Direction D =
      L.Item.action == GANGWAY_UPDATE_SELF ? Direction::ToHost : Direction::ToDevice;
  if (Mapping *M = findMapping(C, L)) {
    const Section Data = dataOf(L, *M);
    if (Data.Span.empty())
      return;
    if (!M->Host.contains(Data.Span))
      C.failAbout(Error::PartlyPresent, L.Item.name, Data.Span,
                  "is only partly present on the device");
    refuseGaps(C, L, *M, Data);
    forgetNullAttachments(C, Data.Span);
    if (D == Direction::ToDevice && Data.RunBytes == M->Host.bytes())
      M->FilledIn = Serial;
    else if (D == Direction::ToDevice && M->FilledIn == 0)
      M->books().Updated =
          M->books().Updated.empty() ? Data.Span : hull(M->books().Updated, Data.Span);
    if (D == Direction::ToDevice && M->Books && M->Books->RestsOnHost)
      C.Table.forgetWalks(*M);
    transfer(D, *M, Data, Label(L.Item));
  } else if (needsNoCopy(C, L)) {
    prefetch(D, L);
  } else if (!(L.Item.modifiers & GANGWAY_IF_PRESENT)) {
    failAbsent(C, L);
  }
}

void Mapper::prefetch(Direction D, const Level &L) {
  const Range Host = L.Data.Span;
  if (L.Data.RunBytes >= SmallestPrefetch && L.Data.Outer.empty() &&
      C.Dev.kindOf(pointerTo(Host.Begin)) == MemoryKind::Managed)
    C.Dev.prefetch(D, pointerTo(Host.Begin), Host.bytes(), Q.use());
}

} // namespace gangway::runtime
