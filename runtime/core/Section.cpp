#include "core/Section.h"

#include "core/Failure.h"
#include "core/HostAccess.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

[[noreturn]] void refuse(const gangway_item &Item, const gangway_bound &Bound,
                         const std::string &Problem) {
  fail(Error::InvalidDataSection, format("the section '%s' has the bounds [%lld:%lld], %s",
                                         Item.name, Bound.lower, Bound.length, Problem.c_str()));
}

/// Whether the dimension has any element.
bool checkBound(const gangway_item &Item, const gangway_bound &Bound) {
  // Bounds that the compiler inferred are estimates, and are negative for a loop with no trips.
  if (Item.modifiers & GANGWAY_IMPLICIT)
    return Bound.length > 0;
  if (Bound.length < 0)
    refuse(Item, Bound, "whose length is negative");
  // An array of one element may be the old way to write a flexible array member.
  if (Bound.length > 0 && Bound.extent > 1 &&
      (Bound.lower < 0 || Bound.length > Bound.extent - Bound.lower))
    refuse(Item, Bound, format("which go outside its %lld elements", Bound.extent));
  return Bound.length > 0;
}

Section sectionOf(const gangway_item &Item, Address Begin, Bounds Dimensions) {
  bool HasElements = true;
  std::size_t SpanBytes = Dimensions.back().stride;
  for (const gangway_bound &Bound : Dimensions) {
    HasElements &= checkBound(Item, Bound);
    Begin += Bound.lower * Bound.stride;
    std::size_t Bytes = 0;
    Address End = 0;
    if (HasElements && (__builtin_mul_overflow(Bound.length - 1, Bound.stride, &Bytes) ||
                        __builtin_add_overflow(SpanBytes, Bytes, &SpanBytes) ||
                        __builtin_add_overflow(Begin, SpanBytes, &End)))
      refuse(Item, Bound, "which overflow the address space");
  }
  if (!HasElements)
    return Section::contiguous({Begin, Begin});

  std::size_t RunBytes = Dimensions.back().stride;
  while (!Dimensions.empty() &&
         (Dimensions.back().stride <= RunBytes || Dimensions.back().length == 1)) {
    RunBytes += (Dimensions.back().length - 1) * Dimensions.back().stride;
    Dimensions = Dimensions.first(Dimensions.size() - 1);
  }
  return {{Begin, Begin + SpanBytes}, RunBytes, Dimensions};
}

/// In order of address.
template <typename Visitor> void forEachRun(const Section &Data, Visitor Visit) {
  Data.forEachRuns([&](const Runs &R) {
    for (std::size_t Run = 0; Run < R.Count; ++Run)
      Visit(Runs{R.Host + (Run * R.Pitch), R.Bytes}.span());
  });
}

} // namespace

bool Gaps::overlaps(const Section &Data) const {
  if (empty() || Data.Span.empty())
    return false;
  bool Found = false;
  auto Gap = std::ranges::upper_bound(Ranges, Data.Span.Begin, {}, &Range::End);
  forEachRun(Data, [&](Range Run) {
    while (Gap != Ranges.end() && Gap->End <= Run.Begin)
      ++Gap;
    Found |= Gap != Ranges.end() && Gap->overlaps(Run);
  });
  return Found;
}

void Gaps::remove(const Section &Data) {
  if (empty())
    return;
  std::vector<Range> Kept;
  auto Gap = Ranges.begin();
  forEachRun(Data, [&](Range Run) {
    for (; Gap != Ranges.end() && Gap->Begin < Run.End; ++Gap) {
      if (Gap->Begin < Run.Begin)
        Kept.push_back({Gap->Begin, std::min(Gap->End, Run.Begin)});
      if (Gap->End > Run.End) {
        Gap->Begin = Run.End;
        break;
      }
    }
  });
  Kept.insert(Kept.end(), Gap, Ranges.end());
  Ranges = std::move(Kept);
}

void *Level::pointerAt(void *const *Row) const {
  const HostAccess Access(Label(Item), Data.Span, Direction::ToDevice);
  const AccessGuard Guard(&Access);
  return *Row;
}

Level::Level(const gangway_item &Item, void *Base, void **Pointer, Bounds Dimensions)
    : Item(Item), Base(Base), Pointer(Pointer) {
  if (!Base)
    return;
  if (Dimensions.empty()) {
    Data = Section::contiguous(rangeOf(Base, Item.bytes));
    if (Data.Span.End < Data.Span.Begin)
      fail(Error::InvalidDataSection,
           format("the %llu bytes of '%s' overflow the address space", Item.bytes, Item.name));
    return;
  }
  std::size_t Direct = 1;
  while (Direct < Dimensions.size() && !Dimensions[Direct].through_pointer)
    ++Direct;
  Data = sectionOf(Item, addressOf(Base), Dimensions.first(Direct));
  Below = Dimensions.subspan(Direct);
}

std::vector<Runs> asRuns(std::span<const Range> Pieces) {
  constexpr std::size_t LongestPeriod = 16, FewestRepeats = 4, WidestPitch = 1 << 20;
  const auto RepeatsOf = [&](std::size_t Period) {
    const std::size_t Pitch = Pieces[Period].Begin - Pieces.front().Begin;
    std::size_t End = Period;
    while (End < Pieces.size() && Pitch <= WidestPitch &&
           Pieces[End] ==
               Range{Pieces[End - Period].Begin + Pitch, Pieces[End - Period].End + Pitch})
      ++End;
    return End / Period;
  };
  std::vector<Runs> Found;
  while (!Pieces.empty()) {
    std::size_t Period = 1, Repeats = 1;
    for (std::size_t Other = 1; Other <= std::min(LongestPeriod, Pieces.size() / FewestRepeats);
         ++Other)
      if (const std::size_t More = RepeatsOf(Other); More >= FewestRepeats && More > Repeats)
        std::tie(Period, Repeats) = std::pair(Other, More);
    for (const Range &Each : Pieces.first(Period))
      Found.push_back({Each.Begin, Each.bytes(), Repeats,
                       Repeats == 1 ? 0 : Pieces[Period].Begin - Pieces.front().Begin});
    Pieces = Pieces.subspan(Period * Repeats);
  }
  return Found;
}

} // namespace gangway::runtime
