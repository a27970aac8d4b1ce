// Makes the sections that the compiler infers safe to copy. The bounds of `a` in
//
//   for (int i = 0; i < n; i++) if (inside[i]) b[i] = a[i - 1];
//
// start at a[-1], which may lie on a page that is not there, or in another array that is present.
// Such a loose section is cut down to what can be read, and to the present block of its own array
// if there is one. A section is widened instead if its bounds mean nothing, or if a pointer with no
// bounds leads into it: it then takes in all the memory that the array could span.
//
// Even exact bounds may have gaps, as those of `a[2 * i]` do. The host may write there while an
// asynchronous region runs, so such a region treats a section that it must copy back as loose.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Changes the bounds of the inferred sections among All, before any of them is mapped. Those that
/// are present in part and have no block of their own are put in S.Scattered; see Gathering.h.
void fitInferredSections(Context &C, const Queue &Q, Scope &S, std::span<gangway_item> All);

/// The bytes of a section, whose loose bounds may even lie outside the address space.
Range boundedSpan(Address Base, const gangway_bound &Bound);
/// The part of Within around At that no present block holds.
Range gapAround(Context &C, Address At, Range Within);
/// The readable part of Within that is nearest to At; empty if there is none.
Range readableNear(Address At, Range Within);
/// All the absent memory that an array at At could span; empty if there is none. Stops the program
/// if that is too much.
Range widestSection(Context &C, const char *Name, Range Inferred, Address At, std::size_t Stride);
/// Keeps the device's lock until the region's end, since other threads must not find their own data
/// present in a block that overreaches.
void claimDevice(Context &C, Scope &S);

/// The undeclared global of the current module that holds all of Host, and that functions use; an
/// empty range if there is none.
Range globalAround(Range Host);

} // namespace gangway::runtime
