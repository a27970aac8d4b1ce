// Works out which places code touches, with a points-to analysis that ignores the order of
// statements:
//
//   double *row = grid.cells + j * n;   // `row` holds a pointer into {grid, 1 hop}
//   row[i] = 0;                         // so this writes to {grid, 1 hop}
//
// Calls are followed through a summary of each function, which speaks of the places of its
// parameters. Uses.h and Oracle.h present the results; other stages use those.
#pragma once

#include "Analysis/Memory/Places.h"
#include "Analysis/Memory/Uses.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace gangway {

struct MemorySummary {
  References Read, Written;
  Places Returned;
  /// For each coarse place, where the pointers that the code stores in it may lead.
  llvm::MapVector<Place, Places> Holds;
  /// The flags, and the variables that are declared or whose address is taken.
  Uses Rest;
  /// The targets of pointers that may lie just past their arrays, by the look of the code: it steps
  /// back from them, compares them with other pointers, or lets them out of sight.
  Places Ends;
  Places SteppedBack; ///< Those of Ends for which it makes a pointer that lies further back.
};

/// The summaries of a module's functions, each worked out when it is first needed.
class FunctionSummaries {
public:
  explicit FunctionSummaries(const ir::Module &Owner) : M(Owner) {}

  /// It leaves out the function's own variables.
  const MemorySummary &of(const ir::Function &Callee);

  const ir::Module &M;

private:
  void discover(const ir::Function &F, std::vector<const ir::Function *> &CalleesFirst);
  MemorySummary summarize(const ir::Function &F);

  std::map<const ir::Function *, MemorySummary> Known;
  llvm::SmallPtrSet<const ir::Function *, 8> Open;
};

/// One walk over a piece of code.
///
/// A pointer that is loaded from a place may lead wherever the code's own stores make it, and also
/// to the next place on from there. So the write above is to {row, 1 hop} as well. A pointer that
/// gets out of sight, as an integer or into another file, counts as stored in Place::anywhere().
class PointsTo {
public:
  enum class Detail {
    Coarse, ///< Only coarse places, and no lvalues.
    Full,
  };

  /// Around, if there is one, summarises the code that this piece is a part of.
  PointsTo(FunctionSummaries &Callees, Detail Wanted, const MemorySummary *Around = nullptr)
      : Functions(Callees), Level(Wanted), Outer(Around) {}

  template <typename Node> void collect(const Node &Code) {
    do {
      LearnedTarget = false;
      visit(Code);
    } while (LearnedTarget);
  }

  /// The places in which an lvalue may lie.
  Places locate(const ir::Expr &Object);
  /// Where the pointers that lie in Holders may lead. Member, if not null, is the one that is read.
  Places follow(const Places &Holders, const ir::Field *Member = nullptr) const;
  Places reachableFrom(Places Start) const;

  MemorySummary Found;
  /// The variables whose addresses the code keeps, so that it could write through them later.
  VariableSet Exposed;
  /// The variables that Found declares as pointers to arrays of run-time length.
  VariableSet Allocated;

private:
  void visit(const ir::Stmt &Node);
  Places visit(const ir::Expr &Node, bool IsLent = false);
  Places combine(const ir::Expr &Node, bool IsLent);
  Places read(const ir::Expr &Object);
  Places takeAddress(const ir::Expr &Object, bool IsHarmless);
  Places assign(const ir::Expr &Node);
  Places call(const ir::Expr &Node);
  Places callUnseen(const ir::Expr &Node);
  Places callBuiltin(const ir::Expr &Node);

  void touch(References &List, const Places &Where, const ir::Expr *Object = nullptr) const;
  void hold(const Places &Holders, const Places &Targets);
  void noteEnds(const Places &Targets, bool StepsBack = false);
  void loseSightOf(const Places &Targets);
  Places asBytes(const ir::Expr &Object, const Places &Where) const;

  FunctionSummaries &Functions;
  const Detail Level;
  const MemorySummary *Outer;
  bool LearnedTarget = false;
};

/// The members of Uses that say what else code does, and that a call passes on to its caller.
constexpr std::array UseFlags{&Uses::Prints,      &Uses::Stops,     &Uses::UsesHeap,
                              &Uses::Atomic,      &Uses::Volatile,  &Uses::Recursive,
                              &Uses::CallsUnseen, &Uses::UsesSlots, &Uses::AsksPosition};

} // namespace gangway
