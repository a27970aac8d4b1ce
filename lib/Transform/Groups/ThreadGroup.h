// The threads that carry out a statement together, and what the passes tell each other about them.
#pragma once

#include "Analysis/Memory/Uses.h"
#include "IR/Builder.h"
#include "llvm/ADT/DenseSet.h"

namespace gangway {

struct ThreadGroup {
  enum class Kind {
    Thread,
    Gang,
    Worker,
    Given, ///< In a vector routine: whichever group called it.
  };

  Kind Of = Kind::Thread;
  bool IsOneRow = false;                ///< Of a Gang: it has a single worker.
  const ir::Variable *Handle = nullptr; ///< Of a Given group.

  bool isThread() const { return Of == Kind::Thread; }
  const ir::Expr *rank(const ir::Builder &B) const;
  const ir::Expr *size(const ir::Builder &B) const;
  const ir::Expr *isLeader(const ir::Builder &B) const;
  /// The group as a `gangway::group`.
  const ir::Expr *handle(const ir::Builder &B) const;
  ir::Stmt *barrier(const ir::Builder &B) const;
};

const ir::Type *groupType(ir::Module &M);

/// A kernel or a routine whose loops have been shared out.
struct GroupCode {
  ir::Stmt *Body = nullptr;
  ThreadGroup Outermost;
  /// Statements that every thread of the group runs, each with its own part of the work.
  llvm::DenseSet<const ir::Stmt *> Collective;
  /// Blocks that every worker runs, each as a group of its own.
  llvm::DenseSet<const ir::Stmt *> WorkerScopes;
  /// Loops over a group's share of iterations that do not depend on each other.
  llvm::DenseSet<const ir::Stmt *> IndependentLoops;
  /// Variables of which each thread keeps its own value, wherever they are declared.
  llvm::DenseSet<const ir::Variable *> PerThread;

  /// Set by SingleMode: the group that shares each variable, or the elements that it points to.
  llvm::DenseMap<const ir::Variable *, ThreadGroup> Owners;
  bool HasBarriers = false;

  ir::Stmt *collective(ir::Stmt *Code) {
    Collective.insert(Code);
    return Code;
  }
};

} // namespace gangway
