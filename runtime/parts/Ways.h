// The records on the way to a section. After
//
//   #pragma acc enter data copyin(world->field->value[0:n])
//
// only the section is present, so the host's `*world` and `*world->field` remain the true ones. The
// runtime remembers where they are and how large. A region that needs them then gets copies, even
// if it says `present(world)` or passes `world` to a routine of another file.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Remembers the way of a clause's item for as long as its data stays present.
void noteWay(Context &C, const gangway_item &Item);

/// The records that Pointer leads to, if they are on the way to present data; or an empty range.
Range recordsOnWay(Context &C, Address Pointer);

/// Turns an item that needs such records to be present into one that copies them.
void supplyRecordsOnWay(Context &C, Scope &S, gangway_item &Item);

} // namespace gangway::runtime
