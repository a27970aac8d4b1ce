// Shared-memory staging: the arrays of a tiled nest, and the code with which a gang fills them. For
// `b[i][j] = a[j][i]`, the threads load `a` along its rows into `a_tile`, between two barriers.
#pragma once

#include "Transform/Iterations/Iterations.h"

namespace gangway {

class TileStaging {
public:
  using Place = std::array<const ir::Expr *, 3>; ///< Along each of Tiling's axes.
  /// Where the gang is: the first iteration's number along each axis, and the loop there.
  struct Position {
    Place First{};
    std::array<const LoopShape *, 3> Shapes{};
    std::vector<const ir::Expr *> Counters; ///< Of the whole nest, at the tile's first iteration.
  };

  /// Declares the arrays in Out.
  TileStaging(const Iterations &Of, Iterations::Statements &Out);

  const llvm::DenseSet<const ir::Variable *> &arrays() const { return Arrays; }
  /// The lvalue in shared memory of buffer Number, at a place that counts from its halo's edge.
  const ir::Expr *elementOf(size_t Number, const Place &At) const;
  /// Fills every buffer, between barriers. All loads are under way before the first is awaited.
  ir::Stmt *fetch(const Bindings &Names, const Position &Here) const;
  /// Copies the buffers that the iterations have stored to back to memory, after a barrier. Null if
  /// there are none.
  ir::Stmt *writeBack(const Bindings &Names, const Position &Here) const;

private:
  class Mover;
  struct Buffer {
    const ir::Variable *Array = nullptr;
    std::optional<unsigned> Slot; ///< Its place among the buffers that share Array.
  };

  void declare(Iterations::Statements &Out);

  const Iterations &Nest;

  const Tiling &Tiles;
  const ir::Builder &B;
  std::vector<Buffer> Buffers;
  llvm::DenseSet<const ir::Variable *> Arrays;
};

} // namespace gangway
