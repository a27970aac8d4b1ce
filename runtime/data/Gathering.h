// A kernel reaches an array from one address, but an inferred section may be present only in part:
//
//   #pragma acc enter data copyin(a[0:n / 2])
//   #pragma acc parallel loop
//   for (int i = 0; i < n; i++) a[i] *= 2;
//
// The region then gets one block that is gathered from the present ones and from the host's bytes.
// All of its items that lie in those blocks use the gathered one, so they still see each other's
// writes. At the end, each part goes back to where it came from.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Whether the blocks in Span can be gathered for Item, and are not much larger than Span.
bool isWorthGathering(Context &C, const gangway_item &Item, Range Span);

/// Gathers the items of S.Scattered, once the others among All are mapped. Serial is the
/// directive's number, which the blocks that it has made carry.
void gatherSections(Context &C, Queue &Q, Scope &S, std::span<gangway_item> All,
                    std::uint64_t Serial);
/// Puts back the parts that came from present blocks. Changes.h sees to the others.
void scatterSections(Context &C, Queue &Q, const Scope &S);

} // namespace gangway::runtime
