// Which host code cannot tell whether a kernel has finished.
//
// Quiet code computes with named variables, carries out directives, and calls quiet functions of
// this file. It reads no clock, does no I/O, signals no other thread, and follows no pointer, which
// might lead to memory that a kernel shares.
#pragma once

#include "Directive/Marker.h"

namespace gangway {

class QuietCode {
public:
  /// How many synchronous compute constructs quiet code may reach, counting no higher than Many.
  /// Nothing for code that is not quiet.
  using Regions = std::optional<unsigned>;
  static constexpr unsigned Many = 2;

  explicit QuietCode(const DirectiveTable &Table) : Directives(Table) {}

  Regions regionsIn(const clang::Stmt &Node);

private:
  Regions examine(const clang::Stmt &Node);
  Regions examineDirective(const Marker &Found);
  Regions examineCallee(const clang::FunctionDecl *Callee);

  const DirectiveTable &Directives;
  llvm::DenseMap<const clang::Stmt *, Regions> Known;
};

} // namespace gangway
