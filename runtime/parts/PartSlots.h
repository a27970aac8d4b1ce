// Steps through a region's table of parts. With `struct Cell { int n; double *w; } cells[8]`, the
// variable `cells` is a root, and the part `cells[i].w` has a slot in each of its eight elements.
#pragma once

#include "parts/Containers.h"

namespace gangway::runtime {

/// Calls Visit with the part of each variable, and with the variable's bytes.
template <typename Visitor> void forEachRoot(const gangway_reach &Reach, Visitor Visit) {
  const gangway_object *Variable = Reach.variables;
  unsigned Number = 0;
  do {
    Visit(Reach.table[Number], rangeOf(pointerTo(Variable->address), Variable->bytes));
    Number = Reach.table[Number].next;
    ++Variable;
  } while (Number != 0);
}

/// The places of Part in some Elements of Holder, whose element 0 is at Base.
class PartSlots {
public:
  PartSlots(const gangway_part &Holder, const gangway_part &Part, Address Base, Range Elements)
      : Elements(Elements), Stride(static_cast<gangway_word>(Holder.stride)),
        Bytes(Part.kind == GANGWAY_PART_ARRAY ? Part.count * Part.stride : Header::bytesOf(Part)) {
    const auto Distance = static_cast<gangway_word>(Elements.Begin - Base);
    FirstRow = (Distance / Stride) - (Distance % Stride < 0 ? 1 : 0);
    First = Base + (FirstRow * Stride) + Part.offset;
  }

  /// Calls Visit with the subscript of each element that has its slot in Elements, and that slot.
  template <typename Visitor> void forEach(Visitor Visit) const {
    gangway_word Row = FirstRow;
    for (Address Slot = First; Slot + Bytes <= Elements.End; Slot += Stride, ++Row)
      if (Slot >= Elements.Begin)
        Visit(Row, Slot);
  }

  Address First; ///< In the first element, of which Elements may hold only the rest.

private:
  const Range Elements;
  const gangway_word Stride;
  const std::size_t Bytes;
  gangway_word FirstRow;
};

} // namespace gangway::runtime
