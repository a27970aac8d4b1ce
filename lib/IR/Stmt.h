// Statements of the IR. Unlike expressions they form a tree, and passes edit them in place.
//
// Constructors, destructors and temporaries are already explicit calls and variables, so leaving
// a block does nothing but release the storage of arrays of run-time length.
#pragma once

#include "IR/Clauses.h"

namespace gangway::ir {

enum class StmtKind {
  Block,    ///< Children.
  Declare,  ///< Var, with the initial Value if there is one. With a Count, Var is a pointer to
            ///< that many fresh elements, which last until the end of the block.
  Evaluate, ///< Value.
  If,       ///< Value (bool), Body, and Else if there is one.
  For,      ///< Init (a Declare or an Evaluate), Value (bool) and Step, each optional; Body.
  DoWhile,  ///< Body, Value.
  Switch,   ///< Value, Body.
  Case,     ///< Marks a place in a Switch: Value, or the default if that is null.
  Label,    ///< Marks a place called Text, unique in its function or region.
  Goto,     ///< To Text.
  Break,
  Continue,
  Return,  ///< Value, if there is one.
  Comment, ///< Text.
};

enum class Storage { Thread, Shared };

/// An address that Normalize has moved into a loop, which now names Var where its source does not:
///
///   double *p = &t; for (...) *p = 0;     for (...) t = 0;
struct ForwardedAddress {
  const Variable *Var;
  Location TakenAt;
};

/// Body and Else are always Blocks.
struct Stmt {
  StmtKind Kind = StmtKind::Block;
  Location Loc;
  std::vector<Stmt *> Children;
  const Variable *Var = nullptr;
  const Expr *Value = nullptr;
  const Expr *Count = nullptr;
  const Expr *Step = nullptr;
  Stmt *Init = nullptr;
  Stmt *Body = nullptr;
  Stmt *Else = nullptr;
  std::string Text;
  Storage Place = Storage::Thread;  ///< Of a Declare.
  const LoopClauses *Acc = nullptr; ///< Of a For that has a loop directive.
  std::optional<unsigned> Unroll;   ///< Of a For: `#pragma unroll`, with 0 for no count.
  std::vector<std::string> Cached;  ///< Of a Comment for a cache directive: its arrays' names.
  std::vector<ForwardedAddress> Forwarded; ///< Of a For.
  /// It stores values that the nest before it neither reads nor changes, so any gangs may run it.
  bool IsIdempotent = false;
};

} // namespace gangway::ir
