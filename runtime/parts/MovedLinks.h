// Keeps links right when either side moves pointers about. With `a` present,
//
//   for (int i = 0; i < n; i++) a[i].x *= a[i].material->k;    // This region links `material`.
//   for (int i = 0; i < n; i++) b[i] = a[order[i]];            // This one moves the links.
//
// a download of `b` must give the host its own addresses of the materials, in the new order. So the
// pointers that a region assigns to become links too, though idle ones, which keep the value that
// they have. Comparing a link with the device's bytes then shows whether a kernel has moved it.
//
// The same goes for the other pointers in a record that has a link. If the host swaps two of them,
// a download must not bring back the old value of just one.
#pragma once

#include "parts/DeviceBytes.h"

#include <unordered_map>

namespace gangway::runtime {

/// The host's value of each link, by the device's. That finds a pointer which lies outside its
/// block, as one that counts from 1 does.
std::unordered_map<Address, Address> hostValuesOfLinks(Context &C);

/// Carries out and empties S.Records, once directive number Serial has made its links.
void addIdleLinks(Context &C, Queue &Q, Scope &S, std::uint64_t Serial);

/// Marks the links that kernels have moved, in the blocks that regions are known to assign pointers
/// in, and in the bytes Host of Holder. For the former it waits for all queues, if there may be
/// any.
void findMovedLinks(Context &C, Queue &Q, const Mapping *Holder = nullptr, Range Host = {});

/// Whether the device's copy of the pointer at Slot has a value that the program has given it, and
/// must keep. Otherwise it leads where pointerValue says. IsUsed says that null cannot be such a
/// value, since the region is sure to go through the pointer or its data is present.
bool hasOwnValue(Context &C, DeviceBytes &OnDevice, Address Slot, bool IsUsed);

/// The host's address for where the pointer at Slot is to lead.
Address pointerValue(const Context &C, const gangway_part &Part, Address Slot);

/// Does for the links in Host, which lies in M, what a transfer does for the bytes around them.
void transferLinks(Context &C, Queue &Q, Direction D, Mapping &M, Range Host);

} // namespace gangway::runtime
