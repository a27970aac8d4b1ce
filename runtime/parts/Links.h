// Links are the attachments that the runtime makes by itself. After
//
//   #pragma acc enter data copyin(grid.cells[0:n])
//   #pragma acc enter data copyin(grid)
//
// nothing has attached `grid.cells`, so the first region that goes through it links it. A link has
// no count. It lasts until its target is deleted, or until a region finds that the host's pointer
// has changed. Each word of a container's header is a link of its own, so that transfers of the
// object around it leave all of them alone.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Carries out and empties the links of S, once directive number Serial has mapped everything. A
/// pointer that the program has attached is left as it is.
void linkParts(Context &C, Queue &Q, Scope &S, std::uint64_t Serial);

/// Gives the device's copies of those links the values that the table has for them.
void sendLinks(Context &C, Queue &Q, std::vector<Address> &Slots);

/// Makes a region on Q wait for the links that a region on another queue has made.
void awaitLinks(Context &C, Queue &Q);

/// Gives the host's value back to the device's pointers whose targets have been deleted.
void resetDanglingLinks(Context &C, Queue &Q);

} // namespace gangway::runtime
