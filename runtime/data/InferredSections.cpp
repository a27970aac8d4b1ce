#include "data/InferredSections.h"

#include "core/Pages.h"
#include "data/Assembly.h"
#include "data/Gathering.h"
#include "data/Members.h"

namespace gangway::runtime {
namespace {

/// A widened section stops the program if it would reach this far from its pointer.
constexpr Address FurthestWidening = Address{4} << 30;
constexpr Address EndOfAddresses = Address{1} << 62;

Range around(Address Middle, Address Reach) {
  return {Middle - std::min(Middle, Reach), Middle + Reach};
}

class SectionFitter {
public:
  SectionFitter(Context &C, Scope &S, std::span<gangway_item> All, gangway_item &Item)
      : C(C), S(S), All(All), Item(Item), Base(addressOf(Item.base)),
        Span(boundedSpan(Base, *Item.bounds)) {}

  void run(const Queue &Q) {
    if (Item.modifiers & GANGWAY_UNBOUNDED)
      return fitUnbounded();
    if (Span.empty() || C.Table.findContaining(Span))
      return;
    const bool IsLoose = Item.modifiers & GANGWAY_LOOSE;
    const bool IsRecord = Item.modifiers & GANGWAY_RECORD;
    if (C.Table.findOverlapping(Span)) {
      if (!IsRecord && (IsLoose || copiesIn(Item.action)))
        fitAmongBlocks(IsLoose);
    } else if (copiesIn(Item.action) && !IsRecord && isLedInto() && !isShared()) {
      widen(anchor());
    } else if (IsLoose && (isShared() || copiesIn(Item.action))) {
      fitAbsent();
    } else if (!Q.isSynchronous() && copiesOut(Item.action) && !isShared()) {
      Item.modifiers |= GANGWAY_LOOSE;
      claimDevice(C, S);
    }
  }

private:
  /// The byte of the section that is nearest to the pointer, and so the likeliest to be the
  /// array's.
  Address anchor() const { return std::clamp(Base, Span.Begin, Span.End - 1); }

  bool isShared() {
    if (!IsShared)
      IsShared = C.isShared(pointerTo(anchor()));
    return *IsShared;
  }

  void setSpan(Range New) {
    if (New == Span && !(Item.modifiers & GANGWAY_UNBOUNDED))
      return;
    Item.modifiers &= ~GANGWAY_UNBOUNDED;
    Item.bounds = &S.FittedBounds.emplace_front(
        gangway_bound{static_cast<gangway_word>(New.Begin - Base),
                      static_cast<gangway_word>(New.bytes()), 1, -1, 0});
    Span = New;
  }

  /// The pointer then stands for what it leads to, and faults by name if that is nothing.
  void dropBounds() {
    Item.rank = 0;
    Item.layout = nullptr;
    Item.modifiers &= ~(GANGWAY_RECORD | GANGWAY_UNBOUNDED);
    Item.action = Item.action == GANGWAY_PRESENT ? GANGWAY_PRESENT : GANGWAY_NO_CREATE;
  }

  /// Whether kernels follow a pointer with no bounds that only this section makes present.
  bool isLedInto() const {
    const auto LeadsHere = [&](const void *Pointer) {
      const Address At = addressOf(Pointer);
      return (At == Base || (Span.Begin <= At && At < Span.End)) && !C.Table.findTarget(At) &&
             std::ranges::none_of(All, [&](const gangway_item &Other) {
               return (!isInferred(Other) || (Other.modifiers & GANGWAY_RECORD)) &&
                      !isBarePointer(Other) && Other.action <= GANGWAY_CREATE &&
                      (Other.base == Pointer || Level(Other).Data.Span.contains({At, At + 1}));
             });
    };
    return std::ranges::any_of(All, [&](const gangway_item &Other) {
      if (!(Other.modifiers & GANGWAY_FOLLOWED))
        return false;
      return isBarePointer(Other)
                 ? LeadsHere(Other.base)
                 : Other.base && std::ranges::any_of(pointersIn(Other), [&](void **Member) {
                     return LeadsHere(*Member);
                   });
    });
  }

  void fitUnbounded() {
    if (!copiesIn(Item.action) || C.Table.findTarget(Base) || C.isShared(Item.base))
      return dropBounds();
    Item.modifiers &= ~GANGWAY_RECORD;
    widen(Base);
  }

  void widen(Address At) {
    const Range Whole = widestSection(C, Item.name, Span, At, Item.bounds->stride);
    if (Whole.empty())
      return dropBounds();
    setSpan(Whole);
    Item.modifiers |= GANGWAY_LOOSE;
    S.IsWidened = true;
    claimDevice(C, S);
  }

  void fitAbsent() {
    if (isShared()) {
      if (!(Item.modifiers & GANGWAY_RECORD))
        setSpan({anchor(), anchor() + 1});
      return;
    }
    const Range Readable = readableNear(anchor(), Span);
    if (Readable.empty() || ((Item.modifiers & GANGWAY_RECORD) && Readable != Span))
      return dropBounds();
    setSpan(Readable);
    claimDevice(C, S);
  }

  /// A subscript that might wrap around can have a bound far below its array. That is no sign that
  /// the section runs backwards, if the code suggests nothing of the kind.
  bool hasIdleLowerBound() const {
    const Range Before{Span.Begin, anchor()};
    return (Item.modifiers & GANGWAY_FORWARDS) &&
           2 * readableNear(anchor(), Before).bytes() < Before.bytes();
  }

  /// The present block of the pointer's own array. By the rules of C a pointer lies in its array,
  /// or just past it, where the section then runs backwards. Programs also point just before one.
  const Mapping *ownBlock() const {
    const auto IsOwn = [&](const Mapping *M) {
      if (!M || !M->Host.overlaps(Span))
        return false;
      const Range Shared = common(M->Host, Span);
      if (M->Base == Base && !M->Host.contains({Base, Base + 1}))
        return true;
      return (M->Base == Base || M->Host.contains({Base, Base + Item.bounds->stride + 1})) &&
             (Shared.Begin - Span.Begin <= Shared.bytes() || hasIdleLowerBound());
    };
    if (const Mapping *Target = C.Table.findTarget(Base); IsOwn(Target))
      return Target;
    const std::vector<Mapping *> Pieces = piecesIn(C, Span);
    const auto Found = std::ranges::find_if(Pieces, IsOwn);
    return Found == Pieces.end() ? nullptr : *Found;
  }

  void fitAmongBlocks(bool IsLoose) {
    if (const Mapping *Own = IsLoose ? ownBlock() : nullptr)
      return setSpan(common(Own->Host, Span));
    if (IsLoose && isShared())
      return fitAbsent();
    const Range Gap = gapAround(C, anchor(), Span);
    const bool IsMostlyGap = IsLoose && 2 * Gap.bytes() >= Span.bytes();
    if (!copiesIn(Item.action)) {
      if (IsMostlyGap)
        setSpan(Gap);
      return;
    }
    const Range Readable = readableNear(anchor(), Span);
    if (!IsLoose && Readable != Span)
      C.failAbout(Error::InvalidDataSection, Item.name, Span,
                  "was inferred from the subscripts, but reaches outside the program's memory");
    // A block that holds the pointer's own element may be its array's, so it is never cut off.
    if (IsMostlyGap && !C.Table.find(anchor()) && !isWorthGathering(C, Item, Span)) {
      setSpan(Gap);
      return fitAbsent();
    }
    if (Readable.empty())
      return dropBounds();
    setSpan(Readable);
    claimDevice(C, S);
    if (C.Table.findOverlapping(Span) && !C.Table.findContaining(Span))
      S.Scattered.push_back(&Item);
  }

  Context &C;
  Scope &S;
  const std::span<gangway_item> All;
  gangway_item &Item;
  const Address Base;
  Range Span;
  std::optional<bool> IsShared;
};

} // namespace

Range boundedSpan(Address Base, const gangway_bound &Bound) {
  const auto AddressOf = [&](__int128 Element) {
    const __int128 Byte = Base + (Element * static_cast<__int128>(Bound.stride));
    return static_cast<Address>(std::clamp<__int128>(Byte, 0, EndOfAddresses));
  };
  return {AddressOf(Bound.lower), AddressOf(static_cast<__int128>(Bound.lower) + Bound.length)};
}

Range gapAround(Context &C, Address At, Range Within) {
  for (const Mapping *Piece : piecesIn(C, Within)) {
    if (Piece->Host.End <= At)
      Within.Begin = Piece->Host.End;
    else
      Within.End = std::min(Within.End, std::max(At, Piece->Host.Begin));
  }
  return Within;
}

Range readableNear(Address At, Range Within) {
  const std::vector<Range> Parts = readableParts(Within);
  const auto Distance = [&](const Range &Part) {
    return At < Part.Begin ? Part.Begin - At : At - std::min(At, Part.End - 1);
  };
  return Parts.empty() ? Range{} : std::ranges::min(Parts, {}, Distance);
}

Range widestSection(Context &C, const char *Name, Range Inferred, Address At, std::size_t Stride) {
  const Range Window = around(At, FurthestWidening);
  const Range Whole = readableNear(At, gapAround(C, At, Window));
  if (!Whole.overlaps(around(At, Stride + 1)))
    return {};
  if ((Whole.Begin == Window.Begin && Window.Begin != 0) || Whole.End == Window.End)
    C.failAbout(Error::InvalidDataSection, Name, Inferred,
                "may be used beyond the bounds that were inferred for it; name its array in a "
                "data clause");
  return Whole;
}

void claimDevice(Context &C, Scope &S) {
  if (!std::exchange(S.HoldsLock, true))
    C.Lock.lock();
}

void fitInferredSections(Context &C, const Queue &Q, Scope &S, std::span<gangway_item> All) {
  for (gangway_item &Item : All)
    if (isInferred(Item) && Item.base && !Item.present_bytes)
      SectionFitter(C, S, All, Item).run(Q);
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
