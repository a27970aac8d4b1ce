// A kernel reaches all the members of a record from one address, but clauses may have made only
// some of them present, or each in a block of its own:
//
//   #pragma acc data copy(s.x[0:n])
//   #pragma acc parallel loop
//   for (int i = 0; i < s.n; i++) s.x[i] *= s.scale;
//
// The region then gets a copy of its own, put together from those blocks and the host's bytes.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// What kernels use of a GANGWAY_RECORD item.
inline Range recordBytesOf(const gangway_item &Item) {
  return rangeOf(pointerTo(addressOf(Item.base) + Item.layout->used_offset),
                 Item.layout->used_bytes);
}

/// The mappings that hold some of Host, in order.
std::vector<Mapping *> piecesIn(Context &C, Range Host);

/// Device memory for the bytes Host, which lasts as long as S.
Assembly allocateAssembly(Context &C, Queue &Q, Scope &S, const gangway_item &Item, Range Host);
void pointAt(gangway_item &Item, const Assembly &Copy);

/// Fills the copy, once All of the region's items are mapped.
void assemble(Context &C, Queue &Q, const Assembly &Copy, std::span<const gangway_item> All);
/// If kernels may have written to the copy, puts each part back where it came from.
void takeApart(Context &C, Queue &Q, const Assembly &Copy);

} // namespace gangway::runtime
