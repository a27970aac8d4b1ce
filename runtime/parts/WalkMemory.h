// Remembers the present blocks in which a walk has found nothing to do. Where the program has
// attached every pointer, the next region pays one lookup for the block and all that lies behind
// it. Links follow the host's pointers, as after
//
//   std::swap(rows[2], rows[7]);
//
// so their values are kept too, and the next region compares those.
#pragma once

#include "core/PresentTable.h"

namespace gangway::runtime {

class WalkMemory {
public:
  /// Where a visit to the elements of a present block began.
  struct Mark {
    std::size_t Blocks, Slots;
  };

  explicit WalkMemory(PresentTable &Table) : Table(Table) {}

  /// Whether an earlier visit to the elements still holds.
  bool recall(Mapping &Block, const gangway_part &Part, Range Elements);
  Mark begin();
  /// Between begin and end: what the visit finds depends on the host's bytes at Slot.
  void restOn(Range Slot);
  /// The visit is remembered if IsSettled.
  void end(Mark Start, Mapping &Block, const gangway_part &Part, Range Elements, bool IsSettled);

private:
  PresentTable &Table;
  unsigned OpenVisits = 0;
  // These two lie behind the elements of the open visits.
  std::vector<Mapping *> Blocks;
  std::vector<Range> Slots;
};

} // namespace gangway::runtime
