// The loops to which a private clause applies, as they stand in the source.
#pragma once

#include "Frontend/Lower/Errors.h"
#include "clang/AST/Stmt.h"

namespace gangway::lowering {

class LoopNest {
public:
  LoopNest() = default;
  /// Holds fewer than Depth loops if Outermost does.
  LoopNest(const clang::Stmt &Outermost, size_t Depth);

  /// These are null if there is no loop.
  const clang::Stmt *outermostBody() const { return Bodies.empty() ? nullptr : Bodies.front(); }
  const clang::Stmt *innermostBody() const { return Bodies.empty() ? nullptr : Bodies.back(); }
  /// Whether the step of one of the loops names Var.
  bool countsWith(const clang::ValueDecl &Var) const;
  /// Whether a step is `++Var`, `Var += n` or the like, and nothing else.
  bool advances(const clang::ValueDecl &Var) const;
  /// The names of the plain objects that a header such as `for (it = first; ...; ++it)` sets.
  llvm::SmallVector<const clang::Expr *> outerIterators() const;

private:
  llvm::SmallVector<const clang::Stmt *> Bodies, Starts, Steps;
};

/// Whether Named is a `std::vector` of plain values, and Scope uses it without giving it a size.
/// Its private copies then stand for private arrays, and are as long as it is.
bool isFixedScratchVector(const clang::Expr &Named, const clang::Stmt &Scope);

/// Whether a copy of an object of type Ty, or of its elements, runs a constructor of the user's
/// that does more than copy each member.
bool hasOwnWayToCopy(clang::QualType Ty, const ErrorReporter &Errors);

} // namespace gangway::lowering
