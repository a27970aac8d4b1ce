// What a gang keeps in shared memory while it works on one tile of a nest. Optimize/SharedTiles.h
// decides it and has examples.
//
// A tile has up to three axes. The lanes lie along X, and Y is a second loop of the nest. Strip is
// an inner loop, which is strip-mined so that what a few of its trips load fits in shared memory.
#pragma once

#include "Analysis/Loops/Reuse.h"

namespace gangway {

/// An array in shared memory, with the values that one lvalue has in a tile and the halo around it.
struct TileBuffer {
  using Box = std::array<Shift, 2>; ///< Along X and Y.
  /// An access that the buffer serves.
  struct Read {
    const ir::Expr *Object = nullptr; ///< An lvalue of the loop's body.
    Box Shifts;                       ///< How many iterations it is ahead of Origin.
  };

  /// The lvalue, in terms of the counters of the nest and of the strip-mined loop.
  const ir::Expr *Origin = nullptr;
  std::array<bool, 3> Uses{}; ///< Whether Origin depends on each axis.
  unsigned FetchedAlong = 0;  ///< The axis along which its elements are neighbours in memory.
  std::vector<Read> Reads;
  Box Halo; ///< The least box that holds the shifts of all Reads.
  /// The program surely loads every element of the nest shifted by one of these boxes. Nothing else
  /// may be fetched, since it may lie outside the array.
  std::vector<Box> Loaded;
  bool IsFetched = true; ///< False if each iteration stores to its element before it loads from it.
  bool IsWrittenBack = false; ///< Each iteration stores to its element. There is then no halo.

  /// The array's axes, from the innermost, and its extent along each of the three.
  llvm::SmallVector<unsigned, 3> Axes;
  std::array<uint64_t, 3> Extents{1, 1, 1};
  uint64_t Pitch = 1; ///< The innermost extent, padded so that fetching spreads over the banks.

  int64_t leastAlong(unsigned Axis) const { return Axis < Halo.size() ? Halo[Axis].Least : 0; }
  /// Whether all iterations of the tile read the same elements.
  bool isUniform() const { return !Uses[0] && !Uses[1]; }
};

struct Tiling {
  enum Axis : unsigned { X, Y, Strip };
  /// An element that is the same one in every trip of the strip-mined loop, and is therefore kept
  /// in a register throughout that loop.
  struct Promoted {
    const ir::Expr *Object = nullptr, *Closed = nullptr; ///< As in Element.
    bool IsStored = false;
  };

  llvm::SmallVector<unsigned, 2> Members; ///< The members of the nest that X and any Y are.
  std::vector<TileBuffer> Buffers;
  const ir::Stmt *StripMined = nullptr; ///< Null if the tile has no such axis.
  LoopShape StripMinedShape;
  unsigned StripTrips = 0;
  std::vector<Promoted> Registers;
  unsigned Threads = 0;     ///< Every launch has exactly this many threads in a block.
  bool IsRequested = false; ///< A `tile` clause or a `cache` directive asks for tiles.
};

} // namespace gangway
