#include "heap/Pool.h"

#include "core/Allocator.h"
#include "core/Settings.h"

#include <algorithm>

namespace gangway::runtime {
namespace {

constexpr std::size_t SmallAlignment = 16;
constexpr std::size_t MaxSmallBytes = 2 * KiB;
constexpr std::size_t PageBytes = 64 * KiB;

std::size_t roundUp(std::size_t Value, std::size_t Step) { return (Value + Step - 1) & -Step; }

} // namespace

void Pool::addSlab(Range Slab) {
  markFree(ByAddress.emplace(Slab.Begin, Extent{Slab.bytes(), 0, true}).first);
}

std::size_t Pool::slabBytesFor(std::size_t Bytes, std::size_t Alignment) {
  return roundUp(Bytes + Alignment, PageBytes);
}

Address Pool::allocate(std::size_t Bytes, std::size_t Alignment) {
  Bytes = roundUp(std::max<std::size_t>(Bytes, 1), Alignment);
  if (Bytes > MaxSmallBytes || Alignment > BlockAlignment) {
    Bytes = roundUp(Bytes, BlockAlignment);
    return take(Bytes, std::max(Alignment, BlockAlignment), Bytes);
  }
  // A size that is a multiple of the alignment stays one when it is rounded to its class.
  Bytes = roundToSizeClass(Bytes, SmallAlignment);
  std::vector<Address> &Free = FreeSmall[Bytes];
  if (Free.empty()) {
    const Address Page = take(PageBytes, BlockAlignment, Bytes);
    if (Page == 0)
      return 0;
    for (std::size_t Index = PageBytes / Bytes; Index-- != 0;)
      Free.push_back(Page + (Index * Bytes));
  }
  const Address Start = Free.back();
  Free.pop_back();
  return Start;
}

/// Best fit, so that scratch that is freed and asked for again comes back at the same place.
Address Pool::take(std::size_t Bytes, std::size_t Alignment, std::size_t BlockBytes) {
  const auto Fit = FreeBySize.lower_bound({Bytes + Alignment - BlockAlignment, 0});
  if (Fit == FreeBySize.end())
    return 0;
  auto Taken = ByAddress.find(Fit->second);
  FreeBySize.erase(Fit);
  if (const std::size_t Padding = -Taken->first % Alignment) {
    Taken = split(Taken, Padding);
    markFree(std::prev(Taken));
  }
  if (Taken->second.Bytes > Bytes)
    markFree(split(Taken, Bytes));
  Taken->second.BlockBytes = BlockBytes;
  return Taken->first;
}

Pool::Extents::iterator Pool::split(Extents::iterator Whole, std::size_t FirstBytes) {
  const Extent Rest{Whole->second.Bytes - FirstBytes};
  Whole->second.Bytes = FirstBytes;
  return ByAddress.emplace_hint(std::next(Whole), Whole->first + FirstBytes, Rest);
}

Range Pool::blockAround(Address At) const {
  const auto After = ByAddress.upper_bound(At);
  if (After == ByAddress.begin())
    return {};
  const auto &[First, Holder] = *std::prev(After);
  if (Holder.BlockBytes == 0 || At - First >= Holder.Bytes)
    return {};
  return rangeOf(pointerTo(At - ((At - First) % Holder.BlockBytes)), Holder.BlockBytes);
}

std::size_t Pool::sizeOf(Address Start) const {
  const Range Block = blockAround(Start);
  return Block.Begin == Start ? Block.bytes() : 0;
}

bool Pool::release(Address Start) {
  const std::size_t Bytes = sizeOf(Start);
  if (Bytes == 0)
    return false;
  const auto Freed = ByAddress.find(Start);
  if (Freed == ByAddress.end() || Freed->second.Bytes != Bytes) {
    FreeSmall[Bytes].push_back(Start);
    return true;
  }
  Freed->second.BlockBytes = 0;
  markFree(Freed);
  mergeWithNext(Freed);
  if (Freed != ByAddress.begin())
    mergeWithNext(std::prev(Freed));
  return true;
}

/// Slabs stay apart even if they touch, since one copy cannot cross from one to the next.
void Pool::mergeWithNext(Extents::iterator First) {
  const auto Next = std::next(First);
  if (Next == ByAddress.end() || First->second.BlockBytes != 0 || Next->second.BlockBytes != 0 ||
      Next->second.StartsSlab)
    return;
  FreeBySize.erase({First->second.Bytes, First->first});
  FreeBySize.erase({Next->second.Bytes, Next->first});
  First->second.Bytes += Next->second.Bytes;
  ByAddress.erase(Next);
  markFree(First);
}

} // namespace gangway::runtime
