// Whether one step of a program may change the value of an expression, for passes that ask this of
// many steps in turn. If `out` and `in` are references, then `out[0] = 0` clobbers `in[0]`, but it
// does not clobber a local `int first`.
#pragma once

#include "Analysis/Memory/Oracle.h"

namespace gangway {

class Clobbers {
public:
  /// The arguments are as for AliasOracle.
  Clobbers(UseAnalysis &Use, const ir::Stmt &Scope, const AliasFacts &Facts)
      : Aliases(Use, Scope, Facts) {}

  /// What Value loads, for the questions below.
  References readsOf(const ir::Expr &Value) const { return Aliases.footprintOf(Value).Reads; }
  /// Whether Action itself, its operands aside, may change any of Reads.
  bool changes(const ir::Expr &Action, const References &Reads) const;
  bool anyChanges(const ir::Stmt &Code, const References &Reads) const;

private:
  AliasOracle Aliases;
  mutable llvm::DenseMap<const ir::Expr *, References> Writes;
};

} // namespace gangway
