#include "data/Gathering.h"

#include "data/Assembly.h"
#include "data/Changes.h"

namespace gangway::runtime {
namespace {

/// Whether kernels may reach the block by an address that no item holds.
bool isReachedOtherwise(const Mapping &M, const gangway_item &Item) {
  return (Item.modifiers & GANGWAY_BESIDE_POINTERS) &&
         (M.IsPointedInto || M.HasEscaped || M.From == Mapping::Origin::Declared);
}

Range withWholePieces(Context &C, Range Span) {
  for (const Mapping *Piece : piecesIn(C, Span))
    Span = hull(Span, Piece->Host);
  return Span;
}

void removeNamedBytes(Gaps &From, const Mapping &Piece) {
  Gaps Named(Piece.Host);
  for (const Range &Gap : Piece.Unnamed.ranges())
    Named.remove(Section::contiguous(Gap));
  for (const Range &Part : Named.ranges())
    From.remove(Section::contiguous(Part));
}

void gather(Context &C, Queue &Q, Scope &S, std::span<gangway_item> All, Range Host,
            std::uint64_t Serial) {
  const auto IsInside = [&](const gangway_item *Item) {
    return Host.contains(Level(*Item).Data.Span);
  };
  const gangway_item &First = **std::ranges::find_if(S.Scattered, IsInside);
  const Assembly &Copy = S.Gathered.emplace_back(allocateAssembly(C, Q, S, First, Host));
  Q.followAll();
  // A block that this directive has made ends with it, so changes to it belong on the host too.
  Gaps Absent(Host), AbsentBefore(Host);
  for (Mapping *Piece : piecesIn(C, Host)) {
    if (isReachedOtherwise(*Piece, First))
      C.failAbout(Error::PartlyPresent, First.name, Level(First).Data.Span,
                  format("overlaps '%s', which is present and which other pointers lead into; give "
                         "its true bounds in a data clause",
                         Piece->Name));
    ++Piece->StructuredCount;
    S.Holds.push_back({Piece, Section::contiguous(Piece->Host), First.name, Hold::Return::Never});
    removeNamedBytes(Absent, *Piece);
    if (Piece->CreatedIn != Serial)
      removeNamedBytes(AbsentBefore, *Piece);
    C.Dev.copy(Direction::OnDevice, Copy.placeOf(Piece->Host.Begin), pointerTo(Piece->OnDevice),
               Piece->Host.bytes(), Q.use());
    for (gangway_item &Item : All)
      if (addressOf(Item.present_begin) == Piece->OnDevice)
        pointAt(Item, Copy);
  }
  for (const Range &Gap : Absent.ranges())
    C.Bus.move(Direction::ToDevice, Q, Gap, Copy.placeOf(Gap.Begin), First.name);
  for (gangway_item *Item : S.Scattered) {
    if (!IsInside(Item))
      continue;
    pointAt(*Item, Copy);
    const Range Own = Level(*Item).Data.Span;
    if (copiesOut(Item->action) || (Item->modifiers & GANGWAY_NARROWED))
      for (const Range &Gap : AbsentBefore.ranges())
        if (Gap.overlaps(Own))
          watchForChanges(C, Q, S, All, *Item, common(Gap, Own));
  }
}

} // namespace

bool isWorthGathering(Context &C, const gangway_item &Item, Range Span) {
  constexpr std::size_t AlwaysWorth = 16 * MiB;
  return withWholePieces(C, Span).bytes() <= std::max(AlwaysWorth, 4 * Span.bytes()) &&
         std::ranges::none_of(piecesIn(C, Span),
                              [&](const Mapping *M) { return isReachedOtherwise(*M, Item); });
}

void gatherSections(Context &C, Queue &Q, Scope &S, std::span<gangway_item> All,
                    std::uint64_t Serial) {
  std::vector<Range> Spans;
  Spans.reserve(S.Scattered.size());
  for (const gangway_item *Item : S.Scattered)
    Spans.push_back(withWholePieces(C, Level(*Item).Data.Span));
  std::ranges::sort(Spans, {}, &Range::Begin);
  for (auto Next = Spans.begin(); Next != Spans.end();) {
    Range Joined = *Next;
    for (++Next; Next != Spans.end() && Next->overlaps(Joined); ++Next)
      Joined = hull(Joined, *Next);
    gather(C, Q, S, All, Joined, Serial);
  }
}

void scatterSections(Context &C, Queue &Q, const Scope &S) {
  for (const Assembly &Copy : S.Gathered)
    for (const Mapping *Piece : piecesIn(C, Copy.Host))
      C.Dev.copy(Direction::OnDevice, pointerTo(Piece->OnDevice), Copy.placeOf(Piece->Host.Begin),
                 Piece->Host.bytes(), Q.use());
}

} // namespace gangway::runtime
