#include "parts/Containers.h"

#include "core/HostAccess.h"

namespace gangway::runtime {
namespace {

struct HeaderShape {
  unsigned Words;
  unsigned Pointers; ///< A bit for each word that is one.
};

HeaderShape shapeOf(const gangway_part &Part) {
  switch (Part.kind) {
  case GANGWAY_PART_VECTOR:
    return {3, 0b111};
  case GANGWAY_PART_BITS:
    return {5, 0b10101};
  case GANGWAY_PART_VALARRAY:
    return {2, 0b10};
  case GANGWAY_PART_SPAN:
    return {2, 0b01};
  default:
    return {1, 1};
  }
}

const gangway_containers *ownContainerOf(const gangway_item &Item) {
  const gangway_containers *Nest = Item.layout->containers;
  return Nest->own ? Nest : nullptr;
}

std::string describeResize(const Header &Now, std::size_t BytesBefore) {
  const bool CountsBits = Now.Part.kind == GANGWAY_PART_BITS;
  const std::size_t Before = BytesBefore / Now.Part.stride;
  const std::size_t After = Now.elements().bytes() / Now.Part.stride;
  const std::string Change = CountsBits || Before == After
                                 ? "was given new storage"
                                 : format("was resized from %zu to %zu elements", Before, After);
  return format("%s while it was present on the device; resize it before the clause that maps it, "
                "or put 'exit data' before the change and 'enter data' after it",
                Change.c_str());
}

/// A container may come to its elements by a swap or a move, so the last one seen has them.
void remember(Context &C, const Header &Now, Mapping &M) {
  if (M.IsOfOneRegion || (M.Books && M.Books->Header == Now.At))
    return;
  auto &Known = C.Table.Containers;
  if (const auto Former = Known.find(std::exchange(M.books().Header, Now.At));
      Former != Known.end() && Former->second.Elements == &M)
    Known.erase(Former);
  const KnownContainer New{&M, Now.elements().bytes(), Now.capacity()};
  if (const auto [Entry, IsNew] = Known.try_emplace(Now.At, New); !IsNew)
    std::exchange(Entry->second, New).Elements->Books->Header = 0;
}

/// For a container whose elements are absent. If its former ones are present, and it has not just
/// been moved from, they have most likely been freed. A container that may be another one is taken
/// for that if it is like the one before.
void refuseNewStorage(Context &C, const Header &Now, bool MayBeAnother) {
  const auto Found = C.Table.Containers.find(Now.At);
  if (Found == C.Table.Containers.end())
    return;
  const KnownContainer Before = Found->second;
  C.Table.Containers.erase(Found);
  Before.Elements->Books->Header = 0;
  if (Now.begin() == 0 && thisThread().Site->construct == GANGWAY_EXIT_DATA)
    Before.Elements->Books->IsOrphan = true;
  if (Now.begin() == 0 ||
      (MayBeAnother && Before.Bytes == Now.elements().bytes() && Before.Capacity == Now.capacity()))
    return;
  const std::string Problem = describeResize(Now, Before.Bytes);
  if (!MayBeAnother)
    C.failAbout(Error::NotPresent, Now.Part.name, Now.elements(), Problem);
  warnOnce(
      format("'%s', or a container that was in its place, %s", Now.Part.name, Problem.c_str()));
}

/// A container that was empty at its `exit data` has been moved from, or has freed its elements. If
/// it was the latter, the next one that gets their storage would find their old values present.
void warnOfOrphan(const Header &Now, Mapping &M, bool IsEntering) {
  if (std::exchange(M.Books->IsOrphan, false) && IsEntering)
    warnOnce(format("'%s' gets the device's old values of '%s', which was emptied while it was "
                    "present; unless it was moved from, put 'exit data' before the change",
                    Now.Part.name, M.Name));
}

} // namespace

Header::Header(const gangway_part &Part, Address At) : Part(Part), At(At) {
  copyGuarded(Part.name, Direction::ToDevice, Value.data(), pointerTo(At), bytesOf(Part));
  if (Part.kind != GANGWAY_PART_BITS)
    return;
  // Padding follows the number of each bit.
  Value[1] &= UINT32_MAX;
  Value[3] &= UINT32_MAX;
}

std::size_t Header::bytesOf(const gangway_part &Part) {
  return shapeOf(Part).Words * sizeof(Address);
}

Range Header::elements() const {
  const auto Counted = [&](Address Count) {
    return Range{begin(), begin() + (Count * Part.stride)};
  };
  switch (Part.kind) {
  case GANGWAY_PART_VECTOR:
    return {begin(), Value[1]};
  case GANGWAY_PART_BITS:
    return {begin(), Value[2] + (Value[3] != 0 ? Part.stride : 0)};
  case GANGWAY_PART_VALARRAY:
    return Counted(Value[0]);
  case GANGWAY_PART_SPAN:
    return Counted(Value[1]);
  default:
    return Counted(begin() != 0 ? Part.count : 0);
  }
}

std::size_t Header::capacity() const {
  const bool HasReserve = Part.kind == GANGWAY_PART_VECTOR || Part.kind == GANGWAY_PART_BITS;
  return HasReserve ? Value[shapeOf(Part).Words - 1] - begin() : elements().bytes();
}

Header::Words Header::movedBy(Address Distance) const {
  Words Moved = Value;
  const HeaderShape Shape = shapeOf(Part);
  for (unsigned Word = 0; Word < Shape.Words; ++Word)
    if ((Shape.Pointers >> Word & 1) && Moved[Word] != 0)
      Moved[Word] += Distance;
  return Moved;
}

Mapping *findElements(Context &C, const Header &Now, bool MayBeAnother) {
  const Range Host = Now.elements();
  Mapping *M = Host.Begin != 0 ? C.Table.findTarget(Host.Begin) : nullptr;
  if (!M && Host.Begin < Host.End)
    M = C.Table.findOverlapping(Host);
  if (!ownsElements(Now.Part))
    return M;
  if (!M) {
    refuseNewStorage(C, Now, MayBeAnother);
    return nullptr;
  }
  if (M->IsWholeContainer && M->Host.Begin == Host.Begin && M->Host.End < Host.End)
    C.failAbout(Error::PartlyPresent, Now.Part.name, Host, describeResize(Now, M->Host.bytes()));
  if (M->Books)
    warnOfOrphan(Now, *M, MayBeAnother);
  remember(C, Now, *M);
  return M;
}

void refuseResized(Context &C, const gangway_item &Item, bool MayBeAnother) {
  const gangway_containers *Nest = ownContainerOf(Item);
  if (!Nest)
    return;
  const Header Now(*Nest->own, addressOf(Nest->header));
  findElements(C, Now, MayBeAnother);
  const gangway_bound &Bound = *Item.bounds;
  const auto Count = static_cast<gangway_word>(Now.elements().bytes() / Now.Part.stride);
  if (Bound.length > 0 && (Bound.lower < 0 || Bound.length > Count - Bound.lower))
    fail(Error::InvalidDataSection,
         format("the section '%s' has the bounds [%lld:%lld], which go outside its %lld elements",
                Item.name, Bound.lower, Bound.length, Count));
}

void refuseFreedElements(Context &C, const gangway_part &Part, Address Slot) {
  const Header Now(Part, Slot);
  if (Now.begin() == 0 || !C.Table.findTarget(Now.begin()))
    refuseNewStorage(C, Now, /*MayBeAnother=*/false);
}

void noteContainer(Context &C, Scope &S, const gangway_item &Item) {
  const gangway_containers *Nest = ownContainerOf(Item);
  if (!Nest)
    return;
  const gangway_bound &Bound = *Item.bounds;
  const Link Own{Nest->own, addressOf(Nest->header),
                 Bound.length > 0 ? addressOf(Item.base) + (Bound.lower * Bound.stride) : 0};
  if (C.Table.mayHold(Own.Slot) && C.Table.find(Own.Slot))
    S.Links.push_back(Own);
  Mapping *M = Own.Anchor != 0 ? C.Table.find(Own.Anchor) : nullptr;
  if (!M || M->CreatedIn != C.DirectiveCount || !ownsElements(*Own.Part))
    return;
  const Header Now(*Own.Part, Own.Slot);
  M->IsWholeContainer = M->Host == Now.elements();
  remember(C, Now, *M);
  if (copiesOut(Item.action) && !M->IsOfOneRegion)
    S.Returned.push_back(Own);
}

std::optional<gangway_item> leftByClearing(Context &C, const gangway_item &Item) {
  const gangway_containers *Nest = ownContainerOf(Item);
  const Mapping *M = Nest && Item.base ? C.Table.find(addressOf(Item.base)) : nullptr;
  if (!M || !M->IsWholeContainer || M->Host.Begin != addressOf(Item.base) ||
      !Header(*Nest->own, addressOf(Nest->header)).elements().empty())
    return std::nullopt;
  return gangway_item{.name = Item.name,
                      .action = GANGWAY_DELETE,
                      .modifiers = Item.modifiers & GANGWAY_FINALIZE,
                      .base = Item.base,
                      .bytes = M->Host.bytes()};
}

InnerItems::InnerItems(const gangway_item &Outer) : Outer(Outer), Nest(*Outer.layout->containers) {
  if (Nest.table[0].inner == 0)
    return;
  search(Level(Outer));
  std::ranges::sort(List, {}, [](const gangway_item &Each) {
    return addressOf(Each.base) + (Each.bounds->lower * Each.bounds->stride);
  });
}

void InnerItems::search(const Level &L) {
  if (L.holdsPointers())
    return L.forEachRow([&](const Level &Row) { search(Row); });
  L.Data.forEachRuns([&](const Runs &R) {
    for (std::size_t Run = 0; Run < R.Count; ++Run)
      search(Nest.table[0], Runs{R.Host + (Run * R.Pitch), R.Bytes}.span(),
             {Nest.bounds, Nest.rank});
  });
}

void InnerItems::search(const gangway_part &Holder, Range Elements, Bounds Rest) {
  for (unsigned Number = Holder.inner; Number != 0; Number = Nest.table[Number].next) {
    const gangway_part &Part = Nest.table[Number];
    for (Address At = Elements.Begin + Part.offset; At < Elements.End; At += Holder.stride) {
      if (isContainer(Part))
        add(Part, At, Rest);
      else
        search(Part, {At, At + (Part.count * Part.stride)}, Rest);
    }
  }
}

void InnerItems::add(const gangway_part &Part, Address At, Bounds Rest) {
  if (Part.flags & GANGWAY_PART_ONLY_SIZE)
    return Headers.push_back({&Part, At});
  const Range All = Header(Part, At).elements();
  const auto Count = static_cast<gangway_word>(All.bytes() / Part.stride);
  gangway_bound Bound{0, Count, Part.stride, -1, 0};
  if (!Rest.empty() && Part.kind != GANGWAY_PART_BITS) {
    // Rows may differ in length, and the bounds are those of the longest.
    Bound.lower = std::clamp<gangway_word>(Rest.front().lower, 0, Count);
    Bound.length = Count - Bound.lower;
    if (Rest.front().length != GANGWAY_TO_END)
      Bound.length = std::min(Bound.length, Rest.front().length);
  }
  Piece &New = Pieces.emplace_back(Bound, gangway_containers{&Part, pointerTo(At), Nest.table});
  New.Layout.containers = &New.Own;
  List.push_back({.name = Part.name,
                  .action = Outer.action,
                  .modifiers = Outer.modifiers,
                  .base = pointerTo(All.Begin),
                  .bounds = &New.Bound,
                  .layout = &New.Layout,
                  .rank = 1});
  if (Part.inner != 0)
    search(Part, Level(List.back()).Data.Span, Rest.subspan(Rest.empty() ? 0 : 1));
}

std::span<gangway_item> InnerItems::overlapping(const gangway_item &Each) {
  const std::size_t Next = &Each - List.data() + 1;
  if (RunEnd < Next) {
    Address End = Level(Each).Data.Span.End;
    for (RunEnd = Next; RunEnd < List.size(); ++RunEnd) {
      const Range Other = Level(List[RunEnd]).Data.Span;
      if (Other.Begin >= End)
        break;
      End = std::max(End, Other.End);
    }
  }
  return items().subspan(Next, RunEnd - Next);
}

} // namespace gangway::runtime
