// The passes that clean up after inlining. Each works on a Block, changes only variables that are
// declared in it, and returns whether it did anything.
#pragma once

#include "Analysis/Memory/Oracle.h"
#include "IR/Builder.h"

namespace gangway::normalizing {

/// What the passes cannot tell from the Block.
struct Setting {
  UseAnalysis &Use;
  AliasFacts Facts;
  /// The Block will become an expression, where a repeated value is better than a temporary.
  bool IsExpression = false;
};

/// Runs the passes until none has anything to do, and gives loops their counters back.
void simplify(ir::Module &M, ir::Stmt &Body, const Setting &Place);

bool applyPeepholes(ir::Module &M, ir::Stmt &Body);
bool tidyStatements(ir::Module &M, ir::Stmt &Body);
bool forwardTemporaries(ir::Module &M, ir::Stmt &Body, const Setting &Place);
bool renameTemporaries(ir::Module &M, ir::Stmt &Body);
bool removeDeadTemporaries(ir::Module &M, ir::Stmt &Body);
bool splitRecords(ir::Module &M, ir::Stmt &Body);
bool restoreCounters(ir::Module &M, ir::Stmt &Body);

/// Visits Root and the Blocks in it, outer ones first. Visit may edit the Block that it is given.
void forEachBlock(ir::Stmt &Root, llvm::function_ref<void(ir::Stmt &)> Visit);

/// Whether a copy of a Record is the same as a copy of each field.
bool isCopiedByFields(const ir::Type &Record);

/// `First, Second`, where either may be null.
const ir::Expr *sequence(const ir::Builder &B, const ir::Expr *First, const ir::Expr *Second);

} // namespace gangway::normalizing
