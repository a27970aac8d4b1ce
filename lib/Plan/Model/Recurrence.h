// A sequential loop that keeps the elements that it works on in registers. Optimize/Recurrences.h
// decides it and has an example.
#pragma once

#include "Analysis/Loops/LoopShape.h"

namespace gangway {

/// The elements of one array that a loop walks through. Each trip meets one new element, and may
/// also use the few that the trips before it met.
struct Line {
  std::string Name;
  const ir::Expr *Newest = nullptr; ///< The lvalue of the new element, in terms of the counter.
  const ir::Expr *Step = nullptr;   ///< The elements from one trip's to the next one's.
  bool LoadsNewest = false;         ///< It is not simply overwritten.

  struct Register {
    const ir::Variable *Var = nullptr;
    bool IsPreloaded = false; ///< Its element is loaded before the first trip.
    bool IsStored = false;    ///< Every trip assigns to it. Those that are have no gaps.
  };
  std::vector<Register> Registers; ///< From the newest element to the oldest.

  /// Whether each lane walks along a row of its own. It is the same for all lanes.
  const ir::Expr *IsRow = nullptr;
};

struct Recurrence {
  const ir::Stmt *Loop = nullptr;
  LoopShape Shape;
  std::vector<Line> Lines;
  const ir::Stmt *Body = nullptr;     ///< The loop's, with registers for the elements of Lines.
  const ir::Variable *Trip = nullptr; ///< In Body, the number of the trip.
  unsigned StripTrips = 1;            ///< How many trips' loads are under way together.

  /// What one trip adds to the strips.
  uint64_t bytesOfTrip() const {
    uint64_t Bytes = 0;
    for (const Line &Each : Lines)
      Bytes += Each.Newest->Ty->Size;
    return Bytes;
  }
};

} // namespace gangway
