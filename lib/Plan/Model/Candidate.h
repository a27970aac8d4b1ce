// A candidate is one way to optimise a kernel or a routine: the parameters of each optimisation,
// and what the launcher must test for them. For
//
//   for (int i = 0; i < n; i++) y[i] += 2 * x[i];
//
// one candidate says "unroll-and-jam by 4", another "the same, with `x[i]` and `y[i]` in vectors of
// 4", and the empty one stands for the plain schedule. A candidate lies beside the schedule and
// never edits it. Plan/Optimize proposes and ranks candidates, and Transform carries one out.
#pragma once

#include "Plan/Model/MatrixProduct.h"
#include "Plan/Model/Recurrence.h"
#include "Plan/Model/Schedule.h"
#include "Plan/Model/Tiling.h"

namespace gangway {

/// How one member of a nest is unrolled and jammed. The nest is dealt out in tiles, each of which
/// is Threads threads wide along this loop and gives each of them Factor iterations.
struct Unrolling {
  unsigned Factor = 1;
  unsigned Threads = 1;
  /// A long row is numbered from this many places before its first iteration up to a whole number
  /// of warps, so that each warp starts where the counter is a multiple of 32.
  unsigned Padding = 0;
  /// Where rows are short, a thread takes rows that lie far apart, so that the rows of a warp are
  /// neighbours.
  bool IsCyclicForShortRows = false;

  unsigned extent() const { return Factor * Threads; }
  /// How many tiles lie along a loop of Trips iterations, which is of an unsigned type.
  const ir::Expr *tilesIn(const ir::Builder &B, const ir::Expr *Trips) const;
  /// Padding if such a loop is long, and otherwise 0.
  const ir::Expr *paddingOf(const ir::Builder &B, const ir::Expr *Trips) const;
};

/// Whether a row of Trips iterations is long enough to be padded to whole warps.
const ir::Expr *isLongRow(const ir::Builder &B, const ir::Expr *Trips);

/// A load that is made before the statements that use it. From and To number the statements of
/// the nest's body: the load goes before From, and serves all up to and including To.
struct EarlyLoad {
  const ir::Expr *Load = nullptr;
  size_t From = 0, To = 0;
};

/// What a candidate does with one nest whose iterations go to single threads.
struct NestParameters {
  explicit NestParameters(const LoopPlan &Loop) : Members(Loop.Nest.size()) {}

  llvm::SmallVector<Unrolling, 3> Members; ///< One for each member of the nest.
  /// The lvalues of which VectorWidth neighbours are loaded or stored by one instruction.
  std::vector<const ir::Expr *> VectorAccesses;
  unsigned VectorWidth = 1;
  std::optional<Tiling> Tiles;
  std::optional<MatrixProduct> Product;
  std::vector<EarlyLoad> EarlyLoads;
  std::vector<Recurrence> Recurrences;
  /// The nest's part of what Candidate has under these names.
  LaunchConditions Conditions;
  const ir::Expr *Pays = nullptr;

  /// Whether each gang takes one tile at a time.
  bool isTiled() const { return Tiles || Product; }
  /// How many iterations a thread runs side by side.
  unsigned copies() const;
};

/// An array whose first Bins elements each gang adds to in shared memory. A scalar counts as an
/// array of one.
struct Histogram {
  const ir::Variable *Array = nullptr;
  const ir::Type *Element = nullptr;
  std::vector<const ir::Expr *> Updates; ///< All that the kernel does with Array.
  uint64_t Bins = 0;
  unsigned Copies = 1; ///< Of each bin, so that the lanes of a warp need not contend for it.
};

struct Candidate {
  llvm::MapVector<const ir::Stmt *, NestParameters> Nests; ///< A nest that is absent stays plain.
  std::vector<Histogram> Histograms;
  /// What the optimisations assume, beyond the conditions of the schedule.
  LaunchConditions Conditions;
  /// Whether the loops are long enough for the candidate to pay, as the host estimates it. Null if
  /// it always does. The kernel is right either way.
  const ir::Expr *Pays = nullptr;

  /// Whether a launch may fail to suit it, so that another candidate must stand behind it.
  bool isGuarded() const { return Pays || !Conditions.empty(); }
  bool isJammed() const;
  bool hasRecurrences() const;
  NestParameters of(const LoopPlan &Loop) const;
  /// Whether a private histogram takes the place of the reduction of Item.
  bool replaces(const ir::PrivateItem &Item) const;
};

} // namespace gangway
