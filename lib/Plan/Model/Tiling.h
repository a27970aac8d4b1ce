// What a gang keeps in shared memory while it works on one tile of a nest. Tiles.h decides it.
#pragma once

#include "Analysis/Loops/LoopShape.h"

namespace gangway {

/// By how many iterations a load is ahead of another, along one loop.
struct Shift {
  int64_t Least = 0, Most = 0;
  const ir::Expr *Amount = nullptr; ///< An int, in terms of the counters of windows; null for 0.

  int64_t span() const { return Most - Least; }
  void include(const Shift &Other) {
    Least = std::min(Least, Other.Least);
    Most = std::max(Most, Other.Most);
  }
};

/// The values that one lvalue has throughout a tile and the halo around it.
struct Stage {
  using Box = std::array<Shift, 2>; ///< Along X and Y.
  struct Read {
    const ir::Expr *Object = nullptr; ///< An lvalue of the loop's body.
    Box Shifts;                       ///< From Origin.
  };

  const ir::Expr *Origin = nullptr; ///< In terms of the counters of the nest and the chunked loop.
  std::array<bool, 3> Uses{};       ///< Whether it depends on each axis.
  unsigned FetchedAlong = 0;        ///< The axis along which it lies in memory.
  std::vector<Read> Reads;
  Box Reach;               ///< Holds the shifts of all of them.
  std::vector<Box> Loaded; ///< Shifted by one of these, the nest covers what may be fetched.

  int64_t leastAlong(unsigned Axis) const { return Axis < Reach.size() ? Reach[Axis].Least : 0; }
  bool isUniform() const { return !Uses[0] && !Uses[1]; }
};

struct LoopPlan;

struct Tiling {
  /// The lanes lie along X. Chunk is the inner loop, which is staged ChunkTrips at a time.
  enum Axis : unsigned { X, Y, Chunk };
  /// An element that stays the same one throughout the chunked loop, and so lives in a register.
  struct Register {
    const ir::Expr *Object = nullptr, *Closed = nullptr; ///< As in Element.
    bool IsStored = false;
  };
  struct Layout {
    llvm::SmallVector<unsigned, 3> Axes; ///< Those that the stage uses, from the innermost.
    std::array<uint64_t, 3> Extents{1, 1, 1};
    uint64_t Pitch = 1; ///< The innermost extent, padded so that fetching spreads over the banks.

    uint64_t elements() const {
      return Extents[X] * Extents[Y] * Extents[Chunk] / Extents[Axes.front()] * Pitch;
    }
  };

  llvm::SmallVector<unsigned, 2> Members; ///< Of the nest: X, and Y if there is one.
  std::vector<Stage> Stages;
  const ir::Stmt *Chunked = nullptr;
  LoopShape ChunkedShape;
  unsigned ChunkTrips = 0;
  std::vector<Register> Held;

  Layout layoutOf(const LoopPlan &Loop, const Stage &Each) const;
};

} // namespace gangway
