#include "data/Changes.h"

#include "core/Pages.h"

#include <cstring>
#include <memory>

namespace gangway::runtime {
namespace {

constexpr std::size_t ChunkBytes = 8 * MiB;

/// Which units differ is hard to predict, so those that do not are stored to a dummy.
template <typename Unit>
void storeChanged(char *Host, const char *Now, const char *Before, std::size_t Bytes) {
  Unit Dummy = 0;
  for (std::size_t At = 0; At < Bytes; At += sizeof(Unit)) {
    Unit New = 0, Old = 0;
    std::memcpy(&New, Now + At, sizeof New);
    std::memcpy(&Old, Before + At, sizeof Old);
    const std::array<void *, 2> Targets = {&Dummy, Host + At};
    std::memcpy(Targets[New != Old], &New, sizeof New);
  }
}

/// The size of the units in which kernels write to Host, through any item.
unsigned writeUnitIn(Range Host, std::span<const gangway_item> All) {
  Address Bits = 8 | Host.Begin | Host.End;
  for (const gangway_item &Item : All)
    if (copiesOut(Item.action) || (Item.modifiers & GANGWAY_NARROWED))
      if (Level(Item).Data.Span.overlaps(Host))
        Bits |= std::max(Item.write_unit, 1U) | addressOf(Item.base);
  return Bits & -Bits;
}

/// Stops the program if kernels have changed a byte of Part that the host cannot write.
void refuseReadOnly(Context &C, const WatchedBytes &Whole, Range Part, const char *Now,
                    const char *Before) {
  if (writableEnds(Part) == 2)
    return;
  for (Address Page = Part.Begin & -PageBytes; Page < Part.End; Page += PageBytes) {
    const Range Own = common({Page, Page + PageBytes}, Part);
    const std::size_t At = Own.Begin - Part.Begin;
    if (std::memcmp(Now + At, Before + At, Own.bytes()) != 0 && writableEnds(Own) == 0)
      C.failAbout(Error::InvalidDataSection, Whole.Name, Whole.Host,
                  "reaches into read-only memory, which the region has written to");
  }
}

} // namespace

void watchForChanges(Context &C, Queue &Q, Scope &S, std::span<const gangway_item> All,
                     const gangway_item &Item, Range Host, unsigned WidestUnit) {
  // The clause of a neighbouring array says what becomes of its bytes.
  const Address Base = addressOf(Item.base);
  Gaps Own(Host);
  for (const gangway_item &Other : All)
    if (Other.action <= GANGWAY_CREATE && !(Other.modifiers & GANGWAY_IMPLICIT) &&
        Other.base != Item.base)
      if (const Section Data = Level(Other).Data; !Data.Span.contains({Base, Base + 1}))
        Own.remove(Data);
  for (const Range &Part : Own.ranges()) {
    char *Now = pointerTo(addressOf(Item.device) + (Part.Begin - Base));
    char *Before = static_cast<char *>(
        S.Temporaries.emplace_back(C.allocate(Part.bytes(), Q, Item.name)).Start);
    C.Dev.copy(Direction::OnDevice, Before, Now, Part.bytes(), Q.use());
    S.Watched.push_back(
        {Item.name, Part, Now, Before, std::min(writeUnitIn(Part, All), WidestUnit)});
  }
}

void returnChanges(Context &C, Queue &Q, const Scope &S) {
  for (const WatchedBytes &Each : S.Watched) {
    const std::size_t Most = std::min(Each.Host.bytes(), ChunkBytes);
    const auto Buffer = std::make_unique_for_overwrite<char[]>(2 * Most);
    char *Now = Buffer.get(), *Before = Now + Most;
    const auto Store = Each.Unit == 8   ? storeChanged<std::uint64_t>
                       : Each.Unit == 4 ? storeChanged<std::uint32_t>
                                        : storeChanged<std::uint8_t>;
    for (std::size_t Done = 0; Done < Each.Host.bytes(); Done += Most) {
      const std::size_t Bytes = std::min(Most, Each.Host.bytes() - Done);
      C.Bus.readValue(Q, Now, Each.Now + Done, Bytes, Each.Name);
      C.Bus.readValue(Q, Before, Each.Before + Done, Bytes, "(runtime: bytes before the region)");
      if (std::memcmp(Now, Before, Bytes) == 0)
        continue;
      const Range Part{Each.Host.Begin + Done, Each.Host.Begin + Done + Bytes};
      refuseReadOnly(C, Each, Part, Now, Before);
      Store(pointerTo(Part.Begin), Now, Before, Bytes);
    }
  }
}

} // namespace gangway::runtime
