// Finds the few statements of a long block that bear on one variable, so that asking a question
// about each variable in turn does not take one walk over the block for each.
#pragma once

#include "IR/Module.h"
#include "llvm/ADT/DenseMap.h"

namespace gangway {

/// A block must not be edited once it has been asked about.
class Outline {
public:
  explicit Outline(const ir::Module &Owner) : M(Owner) {}

  /// The positions, in order, of the children of Block that may bear on Var: those that name it,
  /// hold a jump or its target, hold the loop Also, or make a call if Var is global.
  llvm::SmallVector<unsigned> positionsFor(const ir::Stmt &Block, const ir::Variable &Var,
                                           const ir::Stmt *Also = nullptr);
  /// The same as statements, of a parent of any kind.
  llvm::SmallVector<ir::Stmt *, 4> childrenFor(const ir::Stmt &Parent, const ir::Variable &Var,
                                               const ir::Stmt *Also = nullptr);
  /// ir::anyExpr, for a test that can only hold in a statement which names Var.
  bool anyExprFor(const ir::Stmt &Root, const ir::Variable &Var,
                  llvm::function_ref<bool(const ir::Expr &)> Test);

private:
  struct Index {
    llvm::DenseMap<const ir::Variable *, llvm::SmallVector<unsigned, 2>> Naming;
    llvm::SmallVector<unsigned> Jumping, Calling;
    llvm::DenseMap<const ir::Stmt *, unsigned> HoldingLoop;

    void add(const ir::Stmt &Node, unsigned Position);
  };

  const ir::Module &M;
  llvm::DenseMap<const ir::Stmt *, Index> Blocks;
};

} // namespace gangway
