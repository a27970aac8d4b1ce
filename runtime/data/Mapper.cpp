#include "data/Mapper.h"

#include "core/Audit.h"
#include "core/Settings.h"
#include "data/Assembly.h"
#include "data/Attachments.h"
#include "data/Changes.h"
#include "data/Gathering.h"
#include "data/InferredSections.h"
#include "data/Lookup.h"
#include "data/Members.h"
#include "data/MovedPointers.h"
#include "data/PlainItems.h"
#include "parts/Containers.h"
#include "parts/Links.h"
#include "parts/MovedLinks.h"
#include "parts/PartCopies.h"
#include "parts/WatchedBounds.h"
#include "parts/Ways.h"

#include <algorithm>
#include <cstring>

namespace gangway::runtime {
namespace {

/// Whether what becomes of the item depends on what the directive's other items map.
bool comesLast(const gangway_item &Item) {
  return !maps(Item.action) || isBarePointer(Item) || (Item.modifiers & GANGWAY_RESULT);
}

/// Whether a kernel will reach a later item of the directive through the same pointer as the level
/// First, although the bytes Between part them: `a[0:n], a[n:n]`, or a flexible array member. Data
/// that outlasts its directive stays apart, since each block has one reference count.
bool continues(const gangway_item &Later, const Level &First, Range Between) {
  const unsigned Construct = thisThread().Site->construct;
  if (Construct > GANGWAY_DATA || Construct == 0 || (Later.modifiers & GANGWAY_IMPLICIT))
    return false;
  if (Later.base == First.Base)
    return Between.empty() || Construct != GANGWAY_DATA;
  return Between.empty() && Later.rank != 0 && !Later.pointer && Later.bounds->extent < 0;
}

/// Whether the two are compared as pointers, and are near enough to lie in one array.
bool areRelatives(const gangway_item &One, const gangway_item &Other, Range Between) {
  constexpr std::size_t Furthest = 1024 * MiB;
  return One.family != 0 && One.family == Other.family && Between.bytes() <= Furthest &&
         ((One.modifiers | Other.modifiers) & GANGWAY_IMPLICIT);
}

/// Nothing is reached through a pointer whose inferred section is empty, whatever block it points
/// into. It keeps its distance from a relative.
void placeEmptyRelatives(std::span<gangway_item> All) {
  const auto IsUnused = [](const gangway_item &Item) {
    return isInferred(Item) && !(Item.modifiers & GANGWAY_STALE) && Level(Item).Data.Span.empty();
  };
  for (gangway_item &Item : All) {
    if (Item.family == 0 || !Item.base || !IsUnused(Item))
      continue;
    Item.device = Item.base;
    for (const gangway_item &Other : All)
      if (Other.family == Item.family && Other.present_bytes != 0 && !IsUnused(Other))
        Item.device =
            pointerTo(addressOf(Other.device) + addressOf(Item.base) - addressOf(Other.base));
  }
}

void noteEscapes(Context &C, Items All) {
  for (const gangway_item &Item : All)
    if (Item.modifiers & GANGWAY_ESCAPES)
      if (Mapping *M = C.Table.findOnDevice(
              addressOf(Item.present_begin ? Item.present_begin : Item.device)))
        M->HasEscaped = true;
}

/// Whether a directive may do without the addresses of its blocks, in a stretch where a fused
/// kernel may need no memory for them.
bool allowsLazyBlocks(const Context &C, const Queue &Q, Items All) {
  const gangway_site *Site = thisThread().Site;
  return !isRoutine(Site) && !isCompute(Site) && Q.isSynchronous() && C.mayFuse() &&
         !settings().FillByte && std::ranges::none_of(All, [](const gangway_item &Item) {
           return Item.layout || Item.rank > 1;
         });
}

} // namespace

/// Most items of most regions are plain data that is already present, and need only a reference.
/// False if there may be more to do.
[[gnu::always_inline]] inline bool Mapper::enterPresent(gangway_item &Item, Counter Count) {
  const bool IsBare = isBarePointer(Item);
  Range Host = plainRangeOf(Item);
  Mapping *M = peekPlain(C.Table, Item, Host);
  if (!M || M->CreatedIn == Serial)
    return false;
  if (M->IsLazy && (!AllowsLazy || copiesOut(Item.action))) [[unlikely]]
    C.Table.allocated(M);
  ++(M->*Count);
  if (IsBare)
    Host = M->Host;
  else
    M->NamedIn = Serial;
  // Filled in place, since a copy of what was just stored piecemeal stalls the processor.
  Hold &New = S.Holds.emplace_back();
  New.Held = M;
  New.Data.Span = Host;
  New.Data.RunBytes = Host.bytes();
  New.Name = Item.name;
  New.CopyOut = copiesOut(Item.action) && !IsBare ? Hold::Return::IfLast : Hold::Return::Never;
  pointAt(Item, *M);
  return true;
}

/// The quick way for scratch that a data directive makes on every call. False, with nothing done,
/// unless the item is plain, absent, and apart from all that the later ones may create.
bool Mapper::createPlain(gangway_item &Item, Items Later, Counter Count) {
  const gangway_site *Site = thisThread().Site;
  const Range Host = plainRangeOf(Item);
  const auto IsApart = [&](const gangway_item &Other) {
    const Range Own = plainRangeOf(Other);
    return !creates(Other.action) || (Own.Begin < Own.End && Other.base != Item.base &&
                                      (Own.End < Host.Begin || Host.End < Own.Begin));
  };
  if (Item.modifiers != 0 || Item.layout || !Item.base || Host.End <= Host.Begin ||
      isRoutine(Site) || isCompute(Site) || (Site->module->flags & GANGWAY_ZERO_ALLOCATIONS) ||
      C.Table.findOverlapping(Host) || !std::ranges::all_of(Later, IsApart) ||
      C.isShared(pointerTo(Host.Begin)))
    return false;
  Mapping &M = C.createMapping(Host, addressOf(Item.base), Q, Label(Item), AllowsLazy);
  M.CreatedIn = M.NamedIn = Serial;
  ++(M.*Count);
  S.Holds.push_back({&M, Section::contiguous(Host), Item.name, Hold::Return::Never});
  pointAt(Item, M);
  return true;
}

/// Maps those of Some, which are among All, that do not come last. Returns all of their modifiers.
[[gnu::always_inline]] inline unsigned Mapper::enterFirst(Items Some, Items All, Counter Count) {
  const bool HasFastPath = !areDetailsObserved();
  unsigned Modifiers = 0;
  for (gangway_item &Item : Some) {
    Modifiers |= Item.modifiers;
    if (Item.modifiers & GANGWAY_CONTAINERS) [[unlikely]] {
      enterContainers(Item, All, Count);
      continue;
    }
    if (!comesLast(Item)) {
      if (HasFastPath && enterPresent(Item, Count)) [[likely]]
        continue;
      if (HasFastPath && Item.action == GANGWAY_CREATE &&
          createPlain(Item, {&Item + 1, std::to_address(All.end())}, Count))
        continue;
      leaveFastPath(All);
    }
    // Fitting a section may have dropped its bounds.
    if (comesLast(Item))
      HasLast = true;
    else
      enterItem(Item, {&Item + 1, std::to_address(All.end())}, Count);
  }
  return Modifiers;
}

[[gnu::always_inline]] inline void Mapper::completeEntry(Items All, unsigned Modifiers,
                                                         Counter Count) {
  if (HasLast)
    enterLast(All, Count);
  for (const gangway_item &Item : All)
    if (mayAttach(C, Item))
      attachPointers(C, Q, S, Item, Serial);
  if (!S.Links.empty())
    linkParts(C, Q, S, Serial);
  if (!S.IsPlain || (Modifiers & (GANGWAY_ESCAPES | GANGWAY_MOVES_POINTERS)))
    finishEntry(All, Modifiers);
}

void Mapper::enter(Items All, Counter Count) {
  AllowsLazy = (C.ProgramFlags & GANGWAY_FUSES_SCRATCH) && allowsLazyBlocks(C, Q, All);
  const unsigned Modifiers = enterFirst(All, All, Count);
  if (Modifiers & GANGWAY_HOPS) [[unlikely]]
    noteWays(All);
  completeEntry(All, Modifiers, Count);
}

void Mapper::enterData(Items All) {
  if (C.Table.HasInnerCounts)
    refillRows(All);
  enter(All, &Mapping::DynamicCount);
  if (ActiveAuditor) [[unlikely]]
    ActiveAuditor->entered(All);
}

void Mapper::noteWays(Items Mapped) {
  for (const gangway_item &Item : Mapped)
    if ((Item.modifiers & GANGWAY_HOPS) && Item.present_bytes != 0)
      noteWay(C, Item);
}

/// The parts find what the clauses have mapped, and the implicit items find the parts.
void Mapper::enterScope(Items All, const gangway_reach &Reach) {
  constexpr Counter Count = &Mapping::StructuredCount;
  const auto IsOfClause = [](const gangway_item &Item) {
    return maps(Item.action) && !(Item.modifiers & GANGWAY_IMPLICIT);
  };
  const Items Implicit(std::find_if(All.rbegin(), All.rend(), IsOfClause).base(), All.end());
  const Items Stated = All.first(All.size() - Implicit.size());
  unsigned Modifiers = enterFirst(Stated, All, Count);
  awaitLinks(C, Q);
  noteWays(Stated);
  KernelView View(C, Q, Reach, Serial);
  std::vector<AbsentPart> Absent = walkParts(C, S, Reach, View, All, Serial);
  if (Absent.empty()) {
    completeEntry(All, Modifiers | enterFirst(Implicit, All, Count), Count);
  } else {
    leaveFastPath(All);
    PartCopies Copies(C, Q, S, Reach, std::move(Absent), Serial);
    Copies.create(Implicit);
    Modifiers |= enterFirst(Implicit, All, Count);
    completeEntry(All, Modifiers, Count);
    Copies.decideReturns(All);
  }
  if (!S.Records.empty())
    addIdleLinks(C, Q, S, Serial);
  if (!View.Watches.empty())
    refuseChangedBounds(C, Reach, View);
}

void Mapper::enterContainers(gangway_item &Item, Items All, Counter Count) {
  refuseResized(C, Item, /*MayBeAnother=*/Count == &Mapping::DynamicCount);
  if (areDetailsObserved() || !enterPresent(Item, Count)) {
    leaveFastPath(All);
    enterItem(Item, {&Item + 1, std::to_address(All.end())}, Count);
  }
  noteContainer(C, S, Item);
  if (Item.layout->containers->table[0].inner != 0 && Item.present_bytes != 0)
    enterInner(Item, All, Count);
}

/// Before the first item that needs more than a reference.
void Mapper::leaveFastPath(Items All) {
  if (std::exchange(S.IsPlain, false))
    fitInferredSections(C, Q, S, All);
}

void Mapper::enterLast(Items All, Counter Count) {
  for (gangway_item &Item : All)
    if (comesLast(Item) && (areDetailsObserved() || !enterPresent(Item, Count))) {
      leaveFastPath(All);
      enterItem(Item, {}, Count);
    }
}

void Mapper::finishEntry(Items All, unsigned Modifiers) {
  const bool IsFitted = !std::exchange(S.IsPlain, false) && (Modifiers & GANGWAY_POINTER);
  if (Modifiers & GANGWAY_ESCAPES)
    noteEscapes(C, All);
  if (S.HoldsLock)
    watchLooseSections(All);
  if (!S.Scattered.empty())
    gatherSections(C, Q, S, All, Serial);
  if (IsFitted)
    placeEmptyRelatives(All);
  if (Modifiers & GANGWAY_MOVES_POINTERS)
    noteMovingPointers(C, S, All, Serial);
  for (const Assembly &Each : S.Assemblies)
    assemble(C, Q, Each, All);
}

void Mapper::watchLooseSections(Items All) {
  for (const gangway_item &Item : All) {
    const Range Host = Item.modifiers & GANGWAY_LOOSE ? Level(Item).Data.Span : Range{};
    const Mapping *M = Host.empty() ? nullptr : C.Table.findContaining(Host);
    if (M && M->CreatedIn == Serial &&
        (copiesOut(Item.action) || ((Item.modifiers & GANGWAY_NARROWED) && M->IsPointedInto)))
      watchForChanges(C, Q, S, All, Item, Host);
  }
}

/// False unless some of the record is present, but not all of it in one block.
bool Mapper::enterPartOfRecord(gangway_item &Item, Counter Count) {
  const Range Used = recordBytesOf(Item);
  const Range Named = isBarePointer(Item) ? Used : Level(Item).Data.Span;
  if (!Item.base || Named.empty() || !C.Table.findOverlapping(Named) ||
      C.Table.findContaining(Named))
    return false;
  for (Mapping *Piece : piecesIn(C, Used)) {
    ++(Piece->*Count);
    S.Holds.push_back({Piece, Section::contiguous(Piece->Host), Item.name, Hold::Return::Never});
  }
  if (const Mapping *Only = C.Table.findContaining(Used))
    pointAt(Item, *Only);
  else
    pointAt(Item, S.Assemblies.emplace_back(allocateAssembly(C, Q, S, Item, Used)));
  return true;
}

/// Has a whole array in no clause gathered, if separate pieces of it are present. A region may use
/// any of them, whichever its clauses name. Returns false for any other item.
bool Mapper::enterPiecesOfArray(gangway_item &Item) {
  if ((Item.modifiers & (GANGWAY_IMPLICIT | GANGWAY_POINTER | GANGWAY_RECORD)) != GANGWAY_IMPLICIT)
    return false;
  const Range Host = Level(Item).Data.Span;
  if (Host.empty() || C.Table.findContaining(Host))
    return false;
  const std::vector<Mapping *> Pieces = piecesIn(C, Host);
  // A pointer in device memory would still lead to the piece itself.
  if (Pieces.size() < 2 || std::ranges::any_of(Pieces, [](const Mapping *Each) {
        return Each->IsAttachedTo || Each->HasEscaped || Each->From == Mapping::Origin::Declared;
      }))
    return false;
  claimDevice(C, S);
  S.Scattered.push_back(&Item);
  return true;
}

void Mapper::enterItem(gangway_item &Item, Items Later, Counter Count) {
  if (std::ranges::find(S.Scattered, &Item) != S.Scattered.end())
    return;
  Item.present_bytes = 0;
  Item.present_begin = nullptr;
  if (Item.action == GANGWAY_VALUE) {
    passValue(Item);
    return;
  }
  Item.device = Item.base;
  if (!C.Table.Ways.empty() && isCompute(thisThread().Site))
    supplyRecordsOnWay(C, S, Item);
  if (Item.action == GANGWAY_DEVICEPTR)
    notePassedThrough(Item.base);
  if (Item.action == GANGWAY_FIRSTPRIVATE)
    makeFirstPrivate(Item);
  if (!maps(Item.action) || ((Item.modifiers & GANGWAY_RESULT) && placeInMailbox(Item)) ||
      ((Item.modifiers & GANGWAY_RECORD) && enterPartOfRecord(Item, Count)) ||
      enterPiecesOfArray(Item))
    return;

  const Level L(Item);
  if (const Mapping *M = enterLevel(L, Later, Count)) {
    pointAt(Item, *M);
  } else if (Item.action == GANGWAY_NO_CREATE && (Item.modifiers & GANGWAY_POINTER) &&
             !needsNoCopy(C, L)) {
    Item.device = C.Absent.addressFor(Item.name, Item.base);
  }
}

Mapping *Mapper::enterLevel(const Level &L, Items Later, Counter Count) {
  Mapping *M = findMapping(C, L);
  if (!M && L.Item.action == GANGWAY_NO_CREATE) {
    // In place of an implicit object that is absent, the kernel gets its value.
    if ((L.Item.modifiers & (GANGWAY_IMPLICIT | GANGWAY_POINTER)) != GANGWAY_IMPLICIT)
      notePassedThrough(L.Base);
    return nullptr;
  }
  if (!M)
    M = createFor(L, Later);
  if (M)
    hold(L, *M, Count);
  else
    notePassedThrough(L.Base);
  L.forEachRow([&](const Level &Row) { enterLevel(Row, {}, Count); });
  return M;
}

Mapping *Mapper::createFor(const Level &L, Items Later) {
  if (needsNoCopy(C, L)) {
    if (copiesIn(L.Item.action) && !(L.Item.modifiers & GANGWAY_IMPLICIT))
      prefetch(Direction::ToDevice, L);
    return nullptr;
  }
  if (!creates(L.Item.action) || isBarePointer(L.Item))
    failAbsent(C, L);
  refuseWildSection(C, L);
  const Range Global =
      L.Item.modifiers & GANGWAY_BESIDE_GLOBALS ? globalAround(L.Data.Span) : Range{};
  const bool TakesGlobal = !Global.empty() && !C.Table.findOverlapping(Global);
  const Extent New = extendOver(L, TakesGlobal ? Global : L.Data.Span, Later);
  // A pointer that leads to present data keeps doing so beside a section that was only inferred.
  const bool IsTaken =
      (L.Item.modifiers & GANGWAY_IMPLICIT) && C.Table.findTarget(addressOf(L.Base));
  const gangway_module *Source = thisThread().Site->module;
  const bool IsZeroed =
      New.IsZeroed || ((Source ? Source->flags : C.ProgramFlags) & GANGWAY_ZERO_ALLOCATIONS);
  Mapping &M =
      C.createMapping(New.Host, IsTaken ? New.Host.Begin : addressOf(L.Base), Q, Label(L.Item),
                      AllowsLazy && L.Item.action == GANGWAY_CREATE && !IsZeroed);
  M.CreatedIn = Serial;

  if (New.HasGaps)
    M.Unnamed = Gaps(New.Host);
  if (IsZeroed)
    C.Dev.zero(pointerTo(M.OnDevice), M.Host.bytes(), Q.use());
  if (TakesGlobal)
    C.Bus.move(Direction::ToDevice, Q, M, Section::contiguous(Global), L.Item.name);
  return &M;
}

/// Items of one directive that overlap become one block, as arguments that alias must.
Mapper::Extent Mapper::extendOver(const Level &L, Range Least, Items Later) {
  Extent Result{Least, (L.Item.modifiers & GANGWAY_ZERO) != 0, !L.Data.Outer.empty()};
  for (Range Before; Before != Result.Host;) {
    Before = Result.Host;
    for (const gangway_item &Item : Later) {
      if (!creates(Item.action) || isBarePointer(Item))
        continue;
      const Section Data = Level(Item).Data;
      const Range Other = Data.Span;
      if (Other.empty() || C.Table.findOverlapping(Other))
        continue;
      if (!Other.overlaps(Result.Host)) {
        const Range Between{std::min(Result.Host.End, Other.End),
                            std::max(Result.Host.Begin, Other.Begin)};
        const auto IsRelativeInside = [&](const gangway_item &Each) {
          return areRelatives(Item, Each, Between) && !isBarePointer(Each) &&
                 Level(Each).Data.Span.overlaps(Result.Host);
        };
        if (!(continues(Item, L, Between) || areRelatives(Item, L.Item, Between) ||
              std::ranges::any_of(Later, IsRelativeInside)) ||
            (!Between.empty() && C.Table.findOverlapping(Between)))
          continue;
        Result.HasGaps |= !Between.empty();
      }
      Result.Host = hull(Result.Host, Other);
      Result.IsZeroed |= (Item.modifiers & GANGWAY_ZERO) != 0;
      Result.HasGaps |= !Data.Outer.empty();
    }
  }
  return Result;
}

void Mapper::hold(const Level &L, Mapping &M, Counter Count) {
  const Section Data = dataOf(L, M);
  if (Data.Span.empty())
    return;
  ++(M.*Count);
  if (isBarePointer(L.Item))
    M.IsPointedInto = true;
  else
    M.NamedIn = Serial;
  const bool IsWhole = M.Host.contains(Data.Span) && !isBarePointer(L.Item);
  const bool IsNew = M.CreatedIn == Serial;
  const bool IsWatched = IsNew && (L.Item.modifiers & GANGWAY_LOOSE);
  S.Holds.push_back({&M, Data, L.Item.name,
                     IsWhole && !IsWatched ? returnOf(L) : Hold::Return::Never,
                     Label(L.Item).IsImplicit});
  if (IsNew && IsWhole && creates(L.Item.action))
    M.Unnamed.remove(Data);
  else if (!(L.Item.modifiers & (GANGWAY_IMPLICIT | GANGWAY_POINTER)))
    refuseGaps(C, L, M, Data);
  if (ActiveAuditor && IsNew) [[unlikely]]
    auditGaps(M);

  const bool Uploads =
      L.holdsPointers()
          ? IsNew // Empty rows are not attached, so they keep the host's value.
          : copiesIn(L.Item.action) && (IsNew || (L.Item.modifiers & GANGWAY_ALWAYS_IN));
  if (!Uploads || !IsWhole || M.FilledIn == Serial)
    return;
  C.Table.forgetWalks(M);
  transfer(Direction::ToDevice, M, Data, Label(L.Item));
  if (Data.RunBytes == M.Host.bytes())
    M.FilledIn = Serial;
}

void Mapper::transfer(Direction D, Mapping &M, const Section &Data, Label What) {
  const auto &Pointers = C.Table.Attachments;
  if (Pointers.lower_bound(Data.Span.Begin) != Pointers.lower_bound(Data.Span.End) ||
      M.Stores != Mapping::PointerStores::None)
    Data.forEachRuns([&](const Runs &R) {
      for (std::size_t Run = 0; Run < R.Count; ++Run)
        transferLinks(C, Q, D, M, Runs{R.Host + (Run * R.Pitch), R.Bytes}.span());
    });
  C.Bus.move(D, Q, M, Data, What);
}

bool Mapper::placeInMailbox(gangway_item &Item) {
  const Range Host = Level(Item).Data.Span;
  if (!Q.isSynchronous() || Item.rank != 0 || Host.empty() ||
      Host.bytes() > sizeof(Mailbox::Slot) || C.Table.findOverlapping(Host))
    return false;
  Mailbox &Mail = C.mailboxOf(S);
  if (S.Results.size() == Mail.Slots.size())
    return false;
  Item.device = Mail.Slots[S.Results.size()].data();
  std::memcpy(Item.device, Item.base, Item.bytes);
  S.Results.push_back(&Item);
  return true;
}

void Mapper::passValue(gangway_item &Item) {
  const Range Host = rangeOf(Item.base, Item.bytes);
  const Mapping *M = (Item.modifiers & GANGWAY_PREFER_DEVICE) && !Host.empty()
                         ? C.Table.findContaining(Host)
                         : nullptr;
  // A section that has just reached over the object by accident holds nothing newer than the host.
  if (M && !(S.HoldsLock && M->CreatedIn == Serial)) {
    C.Bus.readValue(Q, Item.device, M->translate(Host.Begin), Item.bytes, Item.name);
    if (ActiveAuditor) [[unlikely]]
      ActiveAuditor->passed(thisThread().Site, M->translate(Host.Begin), Item.bytes);
    return;
  }
  C.Queues.waitForWritesTo(Host);
  std::memcpy(Item.device, Item.base, Item.bytes);
  translateMembers(Item, static_cast<char *>(Item.device));
}

void Mapper::makeFirstPrivate(gangway_item &Item) {
  const Level L(Item);
  if (L.holdsPointers())
    fail(Error::InvalidDataSection,
         format("the firstprivate section '%s' must not lead through pointers", Item.name));
  const Range Host = L.Data.Span;
  if (Host.empty())
    return;
  const Block Copy = S.Temporaries.emplace_back(C.allocate(Host.bytes(), Q, Label(Item)));
  Item.device = pointerTo(addressOf(Copy.Start) - (Host.Begin - addressOf(Item.base)));
  const char *Source = pointerTo(Host.Begin);
  std::vector<char> Translated;
  if (!membersOf(Item).empty() && Item.rank == 0) {
    Translated.assign(Source, Source + Host.bytes());
    translateMembers(Item, Translated.data());
    Source = Translated.data();
  }
  C.Bus.uploadValue(Q, Copy.Start, Source, Host.bytes(), Label(Item));
}

void Mapper::translateMembers(const gangway_item &Item, char *Copy) {
  for (const gangway_member &Member : membersOf(Item)) {
    Address Pointer = 0;
    std::memcpy(&Pointer, Copy + Member.offset, sizeof Pointer);
    if ((Item.modifiers & GANGWAY_POINTS_INTO_ITSELF) &&
        Pointer - addressOf(Item.base) <= Item.bytes) {
      Pointer += addressOf(Item.device) - addressOf(Item.base);
    } else if (Mapping *M = targetOf(C.Table, Item, Member)) {
      M->IsPointedInto = true;
      Pointer = addressOf(M->translate(Pointer));
    } else {
      notePassedThrough(pointerTo(Pointer));
    }
    std::memcpy(Copy + Member.offset, &Pointer, sizeof Pointer);
  }
}

/// Asking the device costs time, so this only does it where a wait could be dropped.
void Mapper::notePassedThrough(const void *Pointer) {
  if (Pointer && thisThread().ElisionDepth > 0 && !S.SharesMemory)
    S.SharesMemory = C.bothSidesReach(Pointer);
}

} // namespace gangway::runtime
