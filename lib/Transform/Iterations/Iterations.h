// Numbers the iterations of a nest, and deals the numbers out to gangs and threads.
//
//   for (unsigned k = blockIdx.x * blockDim.x + threadIdx.x; k < rows * columns;
//        k += gridDim.x * blockDim.x) { int j = k / columns, i = k % columns; ... }
//
// Stepping by the size of the grid makes the loop right for a launch of any shape.
#pragma once

#include "Plan/Model/Candidate.h"
#include "Transform/Bindings.h"
#include "Transform/Iterations/Jam.h"

namespace gangway {

class Iterations {
public:
  using Statements = std::vector<ir::Stmt *>;
  /// One position in the mixed-radix number of an iteration.
  struct Digit {
    unsigned Member = 0;
    const ir::Expr *Radix = nullptr;
    const ir::Expr *Weight = nullptr; ///< What a unit of it adds to Member's own iteration number.
  };
  struct Share {
    const ir::Expr *Start = nullptr, *Stride = nullptr;
  };

  /// Works out the bounds of Loop's nest in Out, and binds its counters in Known. Around is the
  /// group that reaches the loop.
  Iterations(const LoopPlan &Loop, const NestParameters &Chosen, const ThreadGroup &Around,
             Bindings &Known, ir::Module &M, Statements &Out);

  /// One iteration. It starts by declaring the counters; append the rest to it.
  ir::Stmt *body() const { return Body; }
  /// In body(): whether this is the iteration that would come last in order.
  const ir::Expr *isLast() const;
  /// In body(), for dealSingly: whether the lanes of the thread's warp may move each other's
  /// strips.
  const ir::Expr *walksRows() const;
  /// A For that runs body() for each iteration, one at a time. It uses up body().
  ir::Stmt *dealSingly();

  // For dealing out several iterations at a time.

  const ir::Expr *constant(uint64_t Value) const;
  /// Value, or a variable that holds it and is declared in Out.
  const ir::Expr *named(const llvm::Twine &Name, const ir::Expr *Value, Statements &Out) const;
  /// The numbers that the calling thread takes.
  Share share() const;
  /// The members of the nest, from the one whose counter changes fastest.
  std::vector<unsigned> order() const;
  /// A loop over the caller's share of all values of Digits, whose body works out Numbers: each
  /// member's own. What does not change goes in Out.
  ir::Stmt *loopOver(llvm::ArrayRef<Digit> Digits, const Share &Own,
                     std::vector<const ir::Expr *> &Numbers, Statements &Out) const;
  /// A loop over the gang's tiles, whose body works out Corner: the number of each member's first
  /// iteration in the tile.
  ir::Stmt *loopOverTiles(std::vector<const ir::Expr *> &Corner, Statements &Out) const;
  /// Makes body() the iteration in which each member has that number.
  Substitution numbering(llvm::ArrayRef<const ir::Expr *> Numbers) const;
  /// Adds to Copies the value of Member's counter. Each becomes one copy for each of Offsets, whose
  /// number is First and that offset.
  void spread(std::vector<Substitution> &Copies, unsigned Member, const ir::Expr *First,
              llvm::ArrayRef<const ir::Expr *> Offsets, Statements &Out) const;
  /// Value, which is in the kernel's terms, with Counters for the nest's counters.
  const ir::Expr *withCounters(const ir::Expr &Value,
                               llvm::ArrayRef<const ir::Expr *> Counters) const;

  const LoopPlan &Plan;
  const NestParameters &Parameters;
  ir::Builder B;
  std::vector<LoopShape> Shapes; ///< In the kernel's terms; trip counts are of one unsigned type.

private:
  const ir::Expr *atLeastOne(const ir::Expr *Size) const;
  /// Like share(), for a block in which only the first StatedLanes of each row take part.
  Share shareAmongStatedLanes() const;

  ThreadGroup Enclosing;
  Statements &Before;
  const ir::Type *Index = nullptr;
  std::vector<const ir::Expr *> Tiles;
  const ir::Expr *Chunk = nullptr, *StatedLanes = nullptr;
  /// In Body, these stand for each member's own iteration number, and for its counter's value.
  std::vector<const ir::Variable *> Placeholders, Values;
  std::vector<const ir::Variable *> OwnCounters;
  const ir::Variable *WalksRows = nullptr; ///< It too stands for a value.
  ir::Stmt *Body = nullptr;
};

/// For the numbers of a loop's iterations in a tile or a strip, which reach a little beyond its
/// last.
const ir::Type *numberType(const ir::Builder &B, const LoopShape &Shape);

} // namespace gangway
