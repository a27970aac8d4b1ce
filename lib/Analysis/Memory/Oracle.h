// The only answer to "may these accesses touch the same memory?". Every pass that moves, merges,
// caches or drops an access, a barrier or a wait asks here. In a region of
//
//   void f(double *restrict a, double *b, double *c, struct Grid *g) { double *next = a + 1; ...
//
// the oracle says of a write to `a[i]` and a read of
//
//   b[j]           No, since `a` is restrict and a parameter cannot have been derived from it
//   next[j]        No if the launcher finds that `a` and `next` do not overlap
//   a[j]           Maybe
//
// and of a write to `b[i]` and a read of `g->cells[j]`, Maybe. It does not compare subscripts:
// Aliasing.h and the dependence graph do that for the accesses of one loop.
#pragma once

#include "Analysis/Memory/Places.h"
#include "Analysis/Memory/Uses.h"

namespace gangway {

/// Two variables from outside a region. The launcher can test whether the memory that the region
/// reaches through the one (or the object that it is) overlaps that of the other.
using VariablePair = std::pair<const ir::Variable *, const ir::Variable *>;

/// No, No if a condition holds at launch, or Maybe.
class AliasAnswer {
public:
  AliasAnswer() = default; ///< Maybe.
  static AliasAnswer no();
  static AliasAnswer noIfApart(const ir::Variable &One, const ir::Variable &Other);

  bool isNo() const { return !IsMaybe && Pairs.empty(); }
  bool isMaybe() const { return IsMaybe; }
  /// Unless the answer is Maybe, it is No whenever each of these pairs lies apart.
  llvm::ArrayRef<VariablePair> conditions() const { return Pairs.getArrayRef(); }
  /// Whether the answer is No in a kernel that is only launched if each pair in Tested lies apart.
  bool isNoGiven(llvm::ArrayRef<VariablePair> Tested) const {
    return !IsMaybe && conditionsBeyond(Tested).empty();
  }
  std::vector<VariablePair> conditionsBeyond(llvm::ArrayRef<VariablePair> Tested) const;

  /// Makes this the answer to "may either of the two questions be so?".
  AliasAnswer &operator|=(const AliasAnswer &Other);

private:
  bool IsMaybe = true;
  llvm::SmallSetVector<VariablePair, 2> Pairs;
};

/// The memory that a piece of code may touch, with calls followed.
struct Footprint {
  References Reads, Writes;
  bool Synchronizes = false; ///< It makes an atomic or a volatile access.

  void add(const Footprint &More) {
    Reads.insert_range(More.Reads);
    Writes.insert_range(More.Writes);
    Synchronizes |= More.Synchronizes;
  }
  /// Without the accesses to scalar variables, of which loops give threads their own copies.
  Footprint withoutScalars() const;
};

/// What the oracle cannot see in the code itself. Leaving something out is always safe.
struct AliasFacts {
  /// The parameters, if the code is the body of a function or a kernel.
  VariableSet Parameters;
  /// The captured variables of which a region has a copy of its own, so that no pointer from
  /// outside the region leads to them.
  VariableSet OwnCopies;
  /// The captured variables to which no pointer or reference from outside the region leads, as the
  /// front end has seen or as the launcher tests. See OtherNames.h.
  VariableSet Unaliased;
  /// The scope is a fragment of the user's code, or a kernel that was made from a part of it. Its
  /// pointers may then be copies of each other, whatever has been promised about them.
  bool IsFragment = false;
};

/// What the front end knows of a function or a region.
AliasFacts factsOf(const ir::Function &Code);
AliasFacts factsOf(const ir::Region &Code);

/// The answers hold for any executions of the two accesses in one run of the scope, by any threads.
///
/// The scope may be edited afterwards in ways that keep its meaning, and the code that is asked
/// about need not be in it yet. A pointer variable that is new may then lead anywhere.
class AliasOracle {
public:
  /// Scope is the whole body of a region, a function or a kernel.
  AliasOracle(UseAnalysis &Use, const ir::Stmt &Scope, const AliasFacts &Facts = {});
  ~AliasOracle();

  Footprint footprintOf(const ir::Stmt &Code) const;
  /// An lvalue counts as a read of itself.
  Footprint footprintOf(const ir::Expr &Code) const;
  /// An access to the lvalue, without those that work out its address.
  References referencesTo(const ir::Expr &Object) const;
  /// Any access through the pointer Var, or else to the array or other object that Var is.
  References referencesThrough(const ir::Variable &Var) const;

  /// Whether the accesses may touch the same byte, in either order. One of the two must be a write.
  AliasAnswer mayAlias(const References &One, const References &Other) const;
  AliasAnswer mayAlias(const Reference &One, const Reference &Other) const;
  /// Whether a read that comes later may see what a write stored. This is enough to move a load up
  /// past a store, or to keep a value in a register, and is No more often than mayAlias: a program
  /// may store an int over a float, but may not then read the float.
  AliasAnswer mayFlow(const References &Written, const References &Read) const;
  /// Whether the order of two pieces of code may matter to memory.
  AliasAnswer mayConflict(const Footprint &One, const Footprint &Other) const;
  /// Whether Value, an expression, may give something else after Code than before it.
  template <typename Node> AliasAnswer mayChange(const Node &Code, const ir::Expr &Value) const {
    return mayAlias(footprintOf(Code).Writes, footprintOf(Value).Reads);
  }
  /// Whether Part, the scope or a statement of it, reaches the memory of Var in a way that does not
  /// start from Var, and writes to it in either way. That memory is as in referencesThrough. If the
  /// answer is No, a pointer can be `__restrict__` there.
  AliasAnswer mayReachOtherwise(const ir::Variable &Var, const ir::Stmt &Part) const;
  /// The same for the variable's own storage, even if it is a pointer.
  AliasAnswer mayReachItselfOtherwise(const ir::Variable &Var, const ir::Stmt &Part) const;
  /// The accesses of the scope that may meet Var's own storage under another name, with a write on
  /// either side. A pointer that the scope makes from `&Var` is not another name.
  References otherNamesOf(const ir::Variable &Var) const;
  /// Whether the scope may store to Var under such a name.
  bool mayChangeUnseen(const ir::Variable &Var) const;

  /// Whether the scope may leave a pointer to the memory of Var where later code can load it.
  bool letsOut(const ir::Variable &Var) const;
  /// Whether the access may be to a variable of the scope's own, or to what the scope allocates.
  bool mayBeLocal(const Reference &One) const;

  /// The facts from which the rules of aliasing work; see AliasRules.h.
  class Rules;
  const Rules &rules() const { return *Known; }

private:
  template <typename Node> Footprint collect(const Node &Code) const;
  AliasAnswer mayReachOtherwise(const Place &Own, const ir::Stmt &Part) const;
  References settle(const References &Found) const;

  FunctionSummaries &Functions;
  std::unique_ptr<const Rules> Known;
  const ir::Stmt &Scope;
  Footprint Whole;
  /// The references of Whole that are to the storage of a variable, by that variable.
  llvm::DenseMap<const ir::Variable *, Footprint> ByVariable;
  /// The references of Whole that may be to a variable other than the one that they start from.
  Footprint Roaming;
  mutable std::pair<const ir::Stmt *, Footprint> LastPart;
};

} // namespace gangway
