// The attach and detach actions of OpenACC 3.4, section 2.7.2. After
//
//   #pragma acc enter data copyin(grid, grid.cells[0:n])
//
// the device's copy of `grid.cells` holds the device address of the cells. All need the device's
// lock.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// False for most items, which have no pointer in present data.
inline bool mayAttach(Context &C, const gangway_item &Item) {
  const Address Pointer = addressOf(Item.pointer);
  return Item.rank > 1 || Item.layout ||
         (Pointer != 0 && C.Table.mayHold(Pointer) && C.Table.find(Pointer));
}

/// Once directive number Serial has mapped all its items. What its end must detach is added to S.
void attachPointers(Context &C, Queue &Q, Scope &S, const gangway_item &Item, std::uint64_t Serial);

/// An update skips attached pointers, but not those that were attached while null: the program may
/// since have given one a device address, on either side.
void forgetNullAttachments(Context &C, Range Host);

void detach(Context &C, Queue &Q, void **Pointer, bool Finalize);

} // namespace gangway::runtime
