// Which variables a piece of code reads and writes, and what else it does, with calls followed:
//
//   sum += a[i] * f(b);    // reads sum, a, i and b; writes sum; reads through a, and b if f does
//
// These are names, not memory. Whether two names share memory is for Oracle.h to say.
#pragma once

#include "Analysis/Outline.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace gangway {

class FunctionSummaries;

using VariableSet = llvm::SmallSetVector<const ir::Variable *, 8>;
/// For a global as functions name it, the region's capture that is the same memory.
using GlobalAliases = llvm::MapVector<const ir::Variable *, const ir::Variable *>;

struct Uses {
  /// Variables whose own storage, or a part of it, is touched: `s` in `s.a[i]`, and the read of
  /// `p` in `p[i]`. A variable whose address is taken counts as read and, unless the address is
  /// ReadOnly or goes only to a callee that does not write through it, as written. A declaration
  /// with an initial value is a write.
  VariableSet Read, Written, AddressTaken, Declared;
  /// Those in Written that the code itself may store to, whether by name or through a pointer.
  VariableSet Stored;
  /// Variables from which a pointer was taken, in one step or more, that is then read or written
  /// through: `p` for `p[i]` and `p[i][j]`, `s` for `s.q[i]`.
  VariableSet ReadThrough, WrittenThrough;
  /// Memory is touched through a pointer whose origin is not known.
  bool ReadsUnknown = false, WritesUnknown = false;
  bool Prints = false, Stops = false, UsesHeap = false, Atomic = false, Volatile = false;
  bool Recursive = false;    ///< Reaches a cycle of calls.
  bool CallsUnseen = false;  ///< Calls through a pointer, or a function of another file.
  bool UsesSlots = false;    ///< A callee uses a global that is not Resident.
  bool AsksPosition = false; ///< Asks which gang, worker or lane runs it.
  bool HasTargets = false;   ///< The code itself holds a label or a case.

  bool mentions(const ir::Variable *Var) const {
    return Read.contains(Var) || Written.contains(Var);
  }
  bool readsMemory() const { return ReadsUnknown || !ReadThrough.empty(); }
  bool writesMemory() const { return WritesUnknown || !WrittenThrough.empty(); }
  /// Whether running the code does anything but assign to the variables in Written.
  bool hasOtherEffects() const {
    return writesMemory() || Prints || Stops || UsesHeap || Atomic || Volatile || CallsUnseen;
  }
};

/// Every global of M that Region captures.
GlobalAliases globalAliasesOf(const ir::Module &M, const ir::Region &Region);

/// Whether a value of type Ty is or contains a pointer.
bool holdsPointer(const ir::Type &Ty);

/// Keeps a summary of each function, so make a new one after editing function bodies.
class UseAnalysis {
public:
  explicit UseAnalysis(const ir::Module &M);
  ~UseAnalysis();

  /// Loop clauses are not looked at. Globals that callees touch are in the sets; their locals are
  /// not. An access through a pointer declared in Code also counts for the variables that the
  /// pointer may have come from.
  Uses of(const ir::Stmt &Code);
  Uses of(const ir::Expr &Code);
  /// The same, worked out once, for code that will not be edited while this lives.
  const Uses &ofFinal(const ir::Stmt &Code);

  /// Whether functions can name Var, so that a call may use it without being given its address.
  bool isGlobal(const ir::Variable &Var) const;

  Outline Blocks;

private:
  friend class AliasOracle;

  std::unique_ptr<FunctionSummaries> Functions;
  llvm::DenseMap<const ir::Stmt *, std::unique_ptr<Uses>> Final;
};

} // namespace gangway
