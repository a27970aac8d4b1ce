#include "core/LazyBlocks.h"

#include "core/Context.h"

#include <bit>

namespace gangway::runtime {

void LazyBlocks::add(Mapping &M, std::size_t Padding, Label What) {
  const unsigned Index = std::countr_one(InUse);
  InUse |= std::uint64_t{1} << Index;
  Entries[Index] = {&M, Padding + M.Host.bytes(), What.Name, thisThread().Site};
  M.OnDevice = FirstAddress + (Index * Spacing) + Padding;
  M.IsLazy = true;
  // The end of the stretch must allocate it, if it is still there.
  thisThread().HasDroppedWait = true;
}

void LazyBlocks::allocate(Address Placeholder) {
  const std::size_t Index = indexOf(Placeholder);
  const std::uint64_t Bit = std::uint64_t{1} << Index;
  // Both of these may issue the withheld regions, and those may need the same block.
  C.Memory.reclaimParked();
  if (!(InUse & Bit))
    return;
  const Entry Own = Entries[Index];
  const gangway_site *Current = std::exchange(thisThread().Site, Own.Creator);
  const Block Memory = C.allocate(Own.Bytes, C.Queues.synchronous(), {Own.Name, false});
  thisThread().Site = Current;
  if (!(InUse & Bit))
    return C.Memory.release(Memory);
  InUse &= ~Bit;
  Deleted &= ~Bit;
  const Address Shift = addressOf(Memory.Start) - (FirstAddress + (Index * Spacing));
  if (C.Fusions)
    C.Fusions->noteAllocated(Placeholder, Shift);
  if (Own.Owner)
    C.Table.place(*Own.Owner, Memory, Own.Owner->OnDevice + Shift);
  else
    C.Memory.release(Memory);
}

void LazyBlocks::allocateAll() {
  while (const std::uint64_t Present = InUse & ~Deleted)
    allocate(FirstAddress + (std::countr_zero(Present) * Spacing));
}

void LazyBlocks::noteDeleted(const Mapping &M) {
  Entries[indexOf(M.OnDevice)].Owner = nullptr;
  Deleted |= std::uint64_t{1} << indexOf(M.OnDevice);
  if (!C.Queues.synchronous().withheld())
    forgetDeleted();
}

} // namespace gangway::runtime
