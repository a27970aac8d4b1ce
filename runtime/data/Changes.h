// Copies a loose section back without touching a byte that the region did not write. The section
// may reach into other objects, which other threads, or the runtime itself, change in the meantime.
// So the device keeps a second copy from the region's start, and only what differs from that goes
// back. The host does the comparing, so it waits for such a region even if that is asynchronous.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Saves the device's bytes for Host, which lies in the section of Item, one of All.
/// Kernels may write less than the items' units if WidestUnit says so.
void watchForChanges(Context &C, Queue &Q, Scope &S, std::span<const gangway_item> All,
                     const gangway_item &Item, Range Host, unsigned WidestUnit = 8);
/// Waits for the region's kernels, and stores on the host what they have changed.
void returnChanges(Context &C, Queue &Q, const Scope &S);

} // namespace gangway::runtime
