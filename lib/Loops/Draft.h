// A copy of a region's body that the passes of this folder edit, and the questions that they ask
// about it. A pass tries a change by making it, asks whether the result is safe, and takes the
// change back if it is not.
#pragma once

#include "Analysis/Loops/DependenceGraph.h"
#include "Loops/Loops.h"

namespace gangway {

class Draft {
public:
  Draft(ir::Module &Owner, const NestRequest &Asked);

  /// Call this after each edit, before the next question.
  void edited() { Known.reset(); }
  /// Keeps the edits so far. Text tells the user of them.
  void note(const Location &Where, const llvm::Twine &Text, llvm::StringRef Reason);

  UseAnalysis &use();
  /// Nothing unless Loop is counted, and its counter is an integer.
  std::optional<LoopShape> shapeOf(const ir::Stmt &Loop);
  /// Whether nothing reads the value that Code leaves in the scalar Var.
  bool isDeadAfter(const ir::Variable &Var, const ir::Stmt &Code);
  /// Whether Code reaches Var by its name alone, and no directive there gives it copies.
  bool isOnlyNamed(const ir::Variable &Var, const ir::Stmt &Code);
  /// Calls Visit, outermost first, with each long counted loop that needs a proof to be shared out,
  /// and with the block that it stands in. Visit may add statements to that block.
  void forEachUnprovedLoop(llvm::function_ref<void(ir::Stmt &Block, ir::Stmt &Loop)> Visit);
  /// Whether Code has no use for the value that Var had before it, and later code none for the
  /// value that it leaves.
  bool isTemporaryIn(const ir::Variable &Var, const ir::Stmt &Code);
  /// Whether Value is safe to evaluate before Code, and is the same all through it.
  bool isInvariant(const ir::Expr &Value, const ir::Stmt &Code);
  /// What the launcher must test for Loop to be parallel with no reduction, whatever its directive
  /// says. Nothing if no test will do.
  std::optional<DependenceConditions> proveParallel(const ir::Stmt &Loop);

  ir::Module &M;
  const NestRequest &Request;
  Restructuring Result;

private:
  struct Analyses {
    Analyses(ir::Module &M, const ir::Stmt &Body, const AliasFacts &Facts)
        : Use(M), Aliases(Use, Body, Facts) {}
    UseAnalysis Use;
    AliasOracle Aliases;
  };
  std::unique_ptr<Analyses> Known;
};

/// Gives Loop a counter that its own header declares. Shape is the loop's.
const ir::Variable *declareOwnCounter(ir::Module &M, ir::Stmt &Loop, const LoopShape &Shape);

/// Whether Loop has too few trips to be worth threads.
bool isShort(const LoopShape &Shape);

} // namespace gangway
