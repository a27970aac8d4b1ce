// The dependences among the accesses of one loop nest, with their directions and distances. In
//
//   for (j = 1; j < m; j++)
//     for (i = 0; i < n; i++)
//       a[j][i] = a[j - 1][i + 1];
//
// there is one: a flow from the write to the read, with the distances (1, -1). The loop over `j`
// carries it, so that one must run in order, and the two loops may not be interchanged.
#pragma once

#include "Analysis/Memory/Accesses.h"

namespace gangway {

/// The launcher tests each pair of arrays in turn, so more would cost more than a launch does.
constexpr size_t MostOverlapTests = 4096;

struct DependenceQuery {
  const ir::Stmt *Scope = nullptr; ///< The body of the region or function that holds Loop.
  const ir::Stmt *Loop = nullptr;
  const LoopShape *Shape = nullptr;
  /// Lvalues that every iteration has its own copy of: privates and reductions. Variables declared
  /// in the body, and those that inner loops make private, need not be listed.
  std::vector<const ir::Expr *> Privatized;
  /// Those of them that are known to differ from every other element that is named in their array.
  std::vector<const ir::Expr *> MissSiblings;
  const AliasOracle *Aliases = nullptr; ///< Of Scope.
  GlobalAliases SharedGlobals;
};

/// What the launcher must test for the dependences that were found to be all that there are.
struct DependenceConditions {
  /// In each pair, the memory reached through the one variable (or the array that it is) does not
  /// overlap the other's. Both are from outside Scope and are not assigned in it.
  std::vector<VariablePair> MustNotOverlap;
  /// Each expression is a bool that must hold too, such as `m <= n` where `a[j * n + i]` was read
  /// as two dimensions with `i < m`. It uses only values from outside Scope, not assigned in it.
  std::vector<const ir::Expr *> Assumptions;

  void add(const DependenceConditions &More) {
    llvm::append_range(MustNotOverlap, More.MustNotOverlap);
    llvm::append_range(Assumptions, More.Assumptions);
  }

  bool empty() const { return MustNotOverlap.empty() && Assumptions.empty(); }
};

/// Source runs before Sink, they may touch the same byte, and one of them writes it.
struct Dependence {
  enum class Kind { Flow, Anti, Output };
  enum class Cause {
    Subscripts,   ///< They lie in one block, where their offsets may meet.
    Aliasing,     ///< Their blocks may overlap in any way.
    TooManyTests, ///< The launcher could tell, but has more than MostOverlapTests to make.
  };
  /// Where the iteration of Sink may lie, seen from that of Source, in one loop around both.
  struct Level {
    bool MayBeLater = true, MayBeSame = true, MayBeEarlier = true;
    std::optional<int64_t> Distance; ///< In iterations, if there is only one.
  };

  const Access *Source = nullptr, *Sink = nullptr;
  Cause Why = Cause::Subscripts;
  llvm::SmallVector<Level, 2> Levels; ///< From the query's loop inwards.

  Kind kind() const {
    return !Source->IsWrite ? Kind::Anti : Sink->IsWrite ? Kind::Output : Kind::Flow;
  }
  bool isCarriedByOutermost() const { return Levels.front().MayBeLater; }
};

struct DependenceGraph {
  AccessList Nodes;
  std::vector<Dependence> Edges;
  DependenceConditions Conditions;
};

enum class GraphExtent {
  Whole,
  /// No more than one edge that the query's loop carries, with no directions: its Source is just a
  /// write. That is enough to tell whether the loop is parallel, and takes far less time.
  FirstCarried,
};

DependenceGraph buildDependenceGraph(ir::Module &M, UseAnalysis &Use, const DependenceQuery &Query,
                                     GraphExtent Extent);

/// `flow a[j][i] -> a[j - 1][i + 1] (1, -1)`. A direction stands where there is no distance.
std::string toString(const Dependence &Edge);

} // namespace gangway
