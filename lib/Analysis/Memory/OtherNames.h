// A region keeps a scalar or a small record in registers if nothing else that it touches can be the
// same memory. Often only the launcher can tell. With a global `double scale`, the region
//
//   for (i = 0; i < n; i++) { a[i] = scale * b[i]; grid.cells[i] = 0; }
//
// has the other names `a` and `grid.cells` for `scale`, since it stores doubles through those.
#pragma once

#include "Analysis/Memory/Oracle.h"

namespace gangway {

/// The ways in which a region may reach a captured variable other than by its name.
struct OtherNames {
  /// Captured pointers that may lead into it, and captured objects that may overlap it.
  VariableSet Variables;
  /// Captured records in which a pointer may lead into it, each with that member. A null member
  /// stands for all.
  llvm::SmallSetVector<std::pair<const ir::Variable *, const ir::Field *>, 2> Members;
  /// A pointer that the host cannot find may lead into it.
  bool HasUnseenPointers = false;
  /// It is a global that a function which the region calls may name.
  bool IsNamedByCallee = false;

  bool empty() const {
    return Variables.empty() && Members.empty() && !HasUnseenPointers && !IsNamedByCallee;
  }
};

/// Aliases is the oracle of the region that captures Variable, and All describes that region.
OtherNames findOtherNames(const AliasOracle &Aliases, const Uses &All, const ir::Capture &Variable);

struct LoopInScope {
  const ir::Stmt &Loop, &Scope;
  /// The captured variables into which a pointer from outside may lead.
  const VariableSet &Aliased;
};

/// Whether a loop may reach the lvalue Object other than by that spelling, or by a pointer that the
/// loop itself makes from it. If it does not, its iterations can work on copies of Object. For an
/// element such as `s[k]`, the caller must have shown that `s[k + 1]` and the like are other ones.
AliasAnswer mayHaveOtherName(ir::Module &M, UseAnalysis &Use, const AliasOracle &Aliases,
                             const ir::Expr &Object, const LoopInScope &Where);

} // namespace gangway
