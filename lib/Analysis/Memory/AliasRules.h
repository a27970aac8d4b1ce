// The rules by which two places are told apart. Each is a rule of C or C++, a promise that the user
// has made, or a test that the launcher can run:
//
//   - Two variables are two objects, unless one is a reference.
//   - No pointer leads to a variable of the scope unless the scope has let its address out.
//   - What is reached through a restrict pointer and written is reached only through that pointer
//     and those derived from it (C11 6.7.3.1).
//   - Each container, and each allocatable component of Fortran, has elements of its own.
//   - An object is read only as the type that it was stored as (C11 6.5p7).
//   - Two pointers that the region gets from the host can be compared at launch.
//
// Only files in this folder include this one.
#pragma once

#include "Analysis/Memory/Oracle.h"
#include "Analysis/Memory/PointsTo.h"

namespace gangway {

/// A place, with what is known of it in one scope.
struct Block {
  Place Where;
  /// It is storage of the scope's own.
  bool IsLocal = false;
  /// No pointer from outside the scope leads to it. That is so of all local storage.
  bool IsUnaliased = false;
  /// The scope has put a pointer to it where it may be loaded under another name.
  bool HasEscaped = false;
  /// It is reached through a pointer that lies in memory, so that pointer may be a copy of another.
  bool IsIndirect = false;
  /// The launcher can tell where it lies.
  bool IsTestable = false;
  /// The restrict pointer through which it is reached, as the address of its variable or field.
  const void *Restrict = nullptr;
  /// Where copies of that pointer may lie.
  ir::Variable::Copied Copies = ir::Variable::Copied::ToParameters;
};

class AliasOracle::Rules {
public:
  enum class Order {
    Any,
    WriteThenRead,
  };

  Rules(FunctionSummaries &Functions, const ir::Stmt &Scope, const AliasFacts &Facts);

  /// Replaces a place that the points-to analysis has named after a pointer of the scope's own.
  /// There is none if the places that the pointer was made from say all.
  std::optional<Place> settle(const Place &Found) const;
  Block describe(const Place &Where) const;

  /// The lvalues are as in Reference.
  AliasAnswer relate(const Block &One, const ir::Expr *Object, const Block &Other,
                     const ir::Expr *OtherObject, Order When) const;
  /// Whether the blocks start at the same address, if they have a byte in common.
  bool areSameOrApart(const Block &One, const Block &Other) const;
  /// Whether the pointers that lead to Where are all different, so that each leads to a block of
  /// its own: the rows of a `double *restrict *`, or the vectors in a vector.
  bool hasSeparateRows(const Place &Where) const;
  /// Whether the scope may store a pointer in memory that is not its own.
  bool redirects() const { return Redirects; }
  /// Whether a pointer to storage of the scope's own may lie in other memory.
  bool letsLocalsOut() const {
    return llvm::any_of(Escaped, [&](const Place &Each) { return isLocal(Each); });
  }

  const ir::Module &M;
  const MemorySummary &summary() const { return Walk.Found; }

private:
  AliasAnswer relateBlocks(const Block &One, const Block &Other) const;
  bool arePromisedApart(const Block &One, const Block &Other) const;
  AliasAnswer relateHolders(const Block &One, const Block &Other) const;
  bool mayBeDerived(const Block &Plain, const Block &Restricted) const;
  void findRestrict(Block &Described) const;
  bool isOwnVariable(const ir::Variable *Var) const;
  bool trustsPromises() const { return !Facts.IsFragment; }
  bool isLocal(const Place &Where) const;

  PointsTo Walk;
  const AliasFacts Facts;
  VariableSet Declared, Mentioned, Stored;
  /// References that stand for elements of arrays, whose extent the launcher therefore cannot test.
  VariableSet Unmeasured;
  llvm::DenseMap<const ir::Variable *, const ir::Global *> Globals;
  /// The coarse places to which a pointer may lie in memory that is not the scope's own.
  Places Escaped;
  bool Redirects = false;
};

} // namespace gangway
