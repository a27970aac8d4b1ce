// Pointers in implicit data that a region assigns to, as in
//
//   #pragma acc kernels
//   for (...) { ...; swap(from, to); }
//
// The host goes on with them, so it must get its own addresses for where they now lead.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// Adds to S the pointers of the GANGWAY_MOVES_POINTERS items that directive number Serial copied.
void noteMovingPointers(Context &C, Scope &S, std::span<const gangway_item> All,
                        std::uint64_t Serial);

class MovedPointers {
public:
  /// Waits for the region if it has such pointers, and reads them while their targets are present.
  MovedPointers(Context &C, Queue &Q, const Scope &S) {
    if (!S.Moving.empty())
      read(C, Q, S);
  }

  /// After the downloads of the objects that hold them have been enqueued.
  void storeOnHost(Queue &Q) const {
    if (Values.empty())
      return;
    Q.wait(nullptr);
    for (const auto &[Pointer, Value] : Values)
      *Pointer = Value;
  }

private:
  void read(Context &C, Queue &Q, const Scope &S);

  std::vector<std::pair<void **, void *>> Values;
};

} // namespace gangway::runtime
