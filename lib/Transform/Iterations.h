// Numbers the iterations of a nest, and deals the numbers out to gangs and threads.
//
//   for (unsigned k = blockIdx.x * blockDim.x + threadIdx.x; k < rows * columns;
//        k += gridDim.x * blockDim.x) { int j = k / columns, i = k % columns; ... }
//
// Stepping by the size of the grid makes the loop right for a launch of any shape.
#pragma once

#include "Plan/Schedule.h"
#include "Transform/Bindings.h"
#include "Transform/Interleave.h"

namespace gangway {

class Iterations {
public:
  /// Works out the bounds of Loop's nest in Out, and binds its counters in Known. Around is the
  /// team that reaches the loop.
  Iterations(const LoopPlan &Loop, const Team &Around, Bindings &Known, ir::Module &M,
             std::vector<ir::Stmt *> &Out);

  /// One iteration. It starts by declaring the counters; append the rest to it.
  ir::Stmt *body() const { return Body; }
  /// In body(): whether this is the iteration that would come last in order.
  const ir::Expr *isLast() const;
  /// The statement that runs body() for each iteration. It is a For unless the loop has batches.
  ir::Stmt *deal();

private:
  using Statements = std::vector<ir::Stmt *>;
  /// One position in the mixed-radix number of an iteration.
  struct Digit {
    unsigned Member = 0;
    const ir::Expr *Radix = nullptr;
    const ir::Expr *Weight = nullptr; ///< What a unit of it adds to Member's own iteration number.
  };

  const ir::Expr *constant(uint64_t Value) const;
  const ir::Expr *named(const llvm::Twine &Name, const ir::Expr *Value, Statements &Out) const;
  const ir::Expr *atLeastOne(const ir::Expr *Size) const;
  std::pair<const ir::Expr *, const ir::Expr *> startAndStride() const;
  std::vector<Digit> digits(bool InBatches, Statements &Out) const;
  const ir::Expr *product(llvm::ArrayRef<Digit> Digits, Statements &Out) const;
  ir::Stmt *loopOver(llvm::ArrayRef<Digit> Digits, const ir::Expr *Total,
                     std::vector<const ir::Expr *> &Numbers) const;
  Substitution numbering(llvm::ArrayRef<const ir::Expr *> Numbers) const;
  ir::Stmt *dealSingly();
  ir::Stmt *dealStream();
  ir::Stmt *dealPatches();
  ir::Stmt *raggedPatch(llvm::ArrayRef<const ir::Expr *> Corner) const;
  uint64_t stepInBatch(unsigned Member) const;

  const LoopPlan &Plan;
  Team Enclosing;
  ir::Builder B;
  Statements &Before;
  const ir::Type *Index = nullptr;
  std::vector<LoopShape> Shapes;
  std::vector<const ir::Expr *> Tiles;
  const ir::Expr *Chunk = nullptr;
  /// In Body, these stand for each member's own iteration number, and for its counter's value.
  std::vector<const ir::Variable *> Placeholders, Values;
  ir::Stmt *Body = nullptr;
};

} // namespace gangway
