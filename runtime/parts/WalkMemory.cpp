#include "parts/WalkMemory.h"

#include "core/HostAccess.h"

#include <cstring>

namespace gangway::runtime {
namespace {

/// A pointer comes before the slots that it leads to, so those are only read while they exist.
bool isUnchanged(const PartBooks::Walk &Earlier) {
  if (Earlier.Slots.empty())
    return true;
  const HostAccess Access(Earlier.Part->name, Earlier.Elements, Direction::ToDevice);
  const AccessGuard Guard(&Access);
  const char *Before = Earlier.Values.data();
  return std::ranges::all_of(Earlier.Slots, [&](const Range &Each) {
    return std::memcmp(pointerTo(Each.Begin), std::exchange(Before, Before + Each.bytes()),
                       Each.bytes()) == 0;
  });
}

} // namespace

bool WalkMemory::recall(Mapping &Block, const gangway_part &Part, Range Elements) {
  if (!Block.Books)
    return false;
  const auto Found = std::ranges::find_if(Block.Books->Walks, [&](const PartBooks::Walk &Each) {
    return Each.Part == &Part && Each.Stamp == Table.WalkStamp &&
           Each.Elements.contains(Elements) &&
           (Elements.Begin - Each.Elements.Begin) % Part.stride == 0;
  });
  if (Found == Block.Books->Walks.end())
    return false;
  if (!isUnchanged(*Found)) {
    Block.Books->Walks.erase(Found);
    return false;
  }
  if (OpenVisits != 0) {
    Blocks.push_back(&Block);
    Slots.insert(Slots.end(), Found->Slots.begin(), Found->Slots.end());
  }
  return true;
}

WalkMemory::Mark WalkMemory::begin() {
  ++OpenVisits;
  return {Blocks.size(), Slots.size()};
}

void WalkMemory::restOn(Range Slot) {
  if (OpenVisits != 0)
    Slots.push_back(Slot);
}

void WalkMemory::end(Mark Start, Mapping &Block, const gangway_part &Part, Range Elements,
                     bool IsSettled) {
  constexpr std::size_t MostWalks = 256;
  if (IsSettled) {
    std::vector<PartBooks::Walk> &Walks = Block.books().Walks;
    std::erase_if(Walks, [&](const PartBooks::Walk &Each) {
      return Each.Stamp != Table.WalkStamp ||
             (Each.Part == &Part && Elements.contains(Each.Elements));
    });
    if (Walks.size() == MostWalks)
      Walks.erase(Walks.begin());
    PartBooks::Walk &New = Walks.emplace_back(&Part, Elements, Table.WalkStamp);
    for (const Range &Each : std::span(Slots).subspan(Start.Slots)) {
      New.Values.insert(New.Values.end(), pointerTo(Each.Begin), pointerTo(Each.End));
      if (!New.Slots.empty() && New.Slots.back().End == Each.Begin)
        New.Slots.back().End = Each.End;
      else
        New.Slots.push_back(Each);
    }
    for (Mapping *Behind : std::span(Blocks).subspan(Start.Blocks))
      Behind->books().IsBelowWalk |= Behind != &Block;
  }
  Blocks.resize(Start.Blocks);
  if (--OpenVisits == 0)
    Slots.clear();
  else
    Blocks.push_back(&Block);
}

} // namespace gangway::runtime
