// Deals out a nest a tile to a gang, and fetches into shared memory what its candidate says:
//
//   for each of the gang's tiles
//     for each strip of the inner loop, if the plan has one
//       all threads load the buffers; barrier; they store them; barrier
//       each thread runs its iterations, and reads the buffers instead of memory
//     barrier; all threads write back the buffers that were stored to, if any
//
// Unlike others, such a kernel needs exactly the planned number of threads in a block. All of them
// reach every barrier, so an iteration beyond the nest's edge is run with its effects held back.
#pragma once

#include "Transform/Iterations/Staging.h"

namespace gangway {

class TileDealer {
public:
  /// Binds in Known the loads that the whole iteration finds in shared memory.
  TileDealer(const Iterations &Of, Bindings &Known);

  /// Appends what the strip-mined loop becomes. LowerBody gives its body under Known's bindings.
  void lowerStripMined(const ir::Stmt &Loop, llvm::function_ref<ir::Stmt *()> LowerBody,
                       Iterations::Statements &Out);
  ir::Stmt *deal();

private:
  void bindReads(const ir::Expr *Step);
  void placeThread(unsigned Axis, Iterations::Statements &Out);

  const Iterations &Nest;
  const LoopPlan &Plan;
  const Tiling &Tiles;
  const ir::Builder &B;
  Bindings &Names;
  ir::Stmt *Result = nullptr, *TileLoop = nullptr, *WriteBack = nullptr;
  TileStaging Shared;
  TileStaging::Position Here;
  std::vector<const ir::Expr *> Corner; ///< The number of the tile's first iteration, by member.
  std::array<const ir::Variable *, 2> Places{}; ///< Stand for an iteration's place in the tile.
  JamRequest Work;
};

} // namespace gangway
