// Lists the memory that code touches, with each address as a polynomial and the conditions under
// which the access runs. Strides, sections and dependences are all read off this list.
//
//   for (int j = 0; j < m; ++j) {
//     double *row = a + j * n;
//     if (j > 0) row[-1] = 0;      // a write 8*j*n - 8 bytes into a's pointee, if 0 < j < m
//   }
#pragma once

#include "Analysis/Loops/LoopShape.h"
#include "Analysis/Memory/Oracle.h"
#include "Analysis/Symbolic/Values.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace gangway {

using ExprSet = llvm::SmallPtrSet<const ir::Expr *, 8>;

/// The focus, or a loop inside it.
struct EnclosingLoop {
  const ir::Stmt *Loop = nullptr;
  /// Grows by Pace from each iteration to the next. It is invalid if the loop is not counted.
  Polynomial Progress = Polynomial::invalid();
  std::optional<int64_t> Pace;
};

/// Where an element lies in an array whose different subscripts surely give different elements.
struct ElementPlace {
  Polynomial Start;                            ///< The offset of the array.
  llvm::SmallVector<Polynomial, 3> Subscripts; ///< Empty for any other access.
  llvm::SmallVector<Polynomial, 3> Strides;    ///< In bytes.
};

struct Access {
  const ir::Expr *Object = nullptr; ///< The lvalue, or else the call that makes the access.
  Base Target;
  Polynomial Offset;
  uint64_t Size = 0;
  bool IsWrite = false;
  bool IsInHeader = false; ///< It works out the bounds of the focus.
  /// The outermost call that was followed to get to it, or null.
  const ir::Expr *Call = nullptr;
  /// Some iterations of the focus may make it and others not.
  bool IsConditional = false;
  bool IsOwn = false;    ///< Every iteration of the focus has its own Target.
  bool IsHidden = false; ///< A directive gives the focus, or a loop in it, its own copy.
  unsigned Depth = 0;    ///< How many loops inside the focus enclose it.
  Formula Guard;
  Formula InBounds;        ///< What C promises of its subscripts.
  Formula UsuallyInBounds; ///< What it promises of the others, which some programs do not keep to.
  /// One for each loop inside the focus that encloses it: this is not that loop's first trip.
  llvm::SmallVector<Formula, 2> LaterTrips;
  std::vector<EnclosingLoop> Loops; ///< From the focus inwards.
  ElementPlace Element;

  /// Whether one of those expressions of the scope makes it, directly or in a call.
  bool isMadeBy(const ExprSet &Nodes) const { return Nodes.contains(Call ? Call : Object); }
};

struct AccessQuery {
  const ir::Stmt *Scope = nullptr;
  /// The oracle of Scope. Without one, stores through pointers are taken to leave all variables
  /// and loads alone, which is only good enough for estimates.
  const AliasOracle *Aliases = nullptr;
  /// A loop in Scope, or Scope itself. If there is one, only its accesses are listed. If it is
  /// Scope and a block, it needs no Shape, and any two runs of any two accesses can be compared.
  const ir::Stmt *Focus = nullptr;
  const LoopShape *Shape = nullptr;
  /// Whether the host can supply the value that a variable, or a member of it, has on entry to
  /// Scope.
  llvm::function_ref<bool(const ir::Variable &, const Uses &Scope)> IsSupplied;
  /// The extents of variable-length arrays. Knowing that they are not negative saves isl a case for
  /// the sign of each, and those multiply.
  VariableSet Extents;
  /// An access to an array or a record among these is listed under the capture.
  GlobalAliases SharedGlobals;
  bool ListsLoops = false; ///< Whether to fill in Access::Loops.
  /// With no focus: a load from what a supplied variable leads to is taken to give its value on
  /// entry, unless the scope may store there. See ReachedParts.h.
  bool FollowsData = false;
  ExprSet TripCounts; ///< With FollowsData: code that is not seen leaves what these load alone.
};

/// Calls are followed. A load from a fixed address in the focus is taken to give one value unless
/// the focus writes there through the same Base; whether other Bases alias it is not looked at.
struct AccessList {
  SymbolTable Symbols;
  std::vector<Access> Accesses;
  Uses OfScope;       ///< AddressTaken and Declared include the locals of callees.
  Polynomial Counter; ///< Differs between any two iterations of the focus.
  /// Roots of pointers that were copied to a variable, and of those that went anywhere else that
  /// is not followed.
  VariableSet Copied, Escaped;
  /// Bools in terms of the supplied values. Unless all of them hold, an integer wraps around, and
  /// the offsets and guards may be wrong.
  std::vector<const ir::Expr *> Assumptions;
  /// Of pointers that may lead into different blocks.
  struct Comparison {
    Base Left, Right;
    bool IsOrdering = false;        ///< Or a subtraction; not just a test for equality.
    bool IsSureSubtraction = false; ///< A subtraction that is under no condition but loops.
  };
  std::vector<Comparison> Comparisons;

  // The rest is only filled in for AccessQuery::FollowsData.
  std::vector<Base> CopiedBlocks,
      EscapedBlocks;                   ///< What the pointers of Copied and Escaped lead to.
  std::vector<Base> UnfollowedHolders; ///< Pointers were loaded from these, and then not followed.
  /// An integer whose address is not known on entry, such as `length[i]`.
  struct Load {
    SymbolId Symbol;
    Value Address;
    const ir::Type *Ty;
  };
  std::vector<Load> Loads;

  /// Whether nothing says from which variable outside the scope the block is reached.
  bool isLost(const Base &Block) const {
    return Block.isLost() || (!Block.Hops.empty() && OfScope.Declared.contains(Block.Root));
  }
};

AccessList listAccesses(ir::Module &M, UseAnalysis &Use, const AccessQuery &Query);

} // namespace gangway
