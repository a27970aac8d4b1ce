// Runs copies of a loop's body side by side, statement by statement:
//
//   y[i] += x[i];   becomes   float y0 = y[i0] + x[i0], y1 = y[i1] + x[i1]; y[i0] = y0; y[i1] = y1;
//
// An inner loop whose bounds are the same for all copies stays one loop, around all their bodies.
// The arms of a branch are run side by side too, each statement under its copy's condition.
#pragma once

#include "IR/Builder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway {

/// What some variables of a body stand for in one copy of it.
using Substitution = llvm::DenseMap<const ir::Variable *, const ir::Expr *>;

struct JamRequest {
  explicit JamRequest(std::vector<Substitution> Values = {}) : Copies(std::move(Values)) {}

  std::vector<Substitution> Copies;
  /// For each copy, whether it is an iteration of the loop at all; empty if all are.
  std::vector<const ir::Expr *> Exists;
  /// Statements that the thread runs once, on behalf of all copies.
  llvm::DenseSet<const ir::Stmt *> Once;
  /// Arrays that a copy may read even if it does not exist.
  llvm::DenseSet<const ir::Variable *> Tiles;
  /// Lvalues that are neighbours in memory, and aligned as a whole, in each VectorWidth copies.
  std::vector<const ir::Expr *> Vectors;
  unsigned VectorWidth = 1;
  /// For the type of each of those, a record with VectorWidth fields of it.
  llvm::DenseMap<const ir::Type *, const ir::Type *> VectorTypes;
};

/// A Block with each copy of Body, each with its own local variables. The copies must not depend on
/// each other, and Body must hold no jump.
ir::Stmt *jam(ir::Module &M, const ir::Stmt &Body, const JamRequest &Work);

/// Replaces, in place, the loads of Values' variables.
void substitute(ir::Module &M, ir::Stmt &Code, const Substitution &Values);

} // namespace gangway
