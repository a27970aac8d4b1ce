// Finds each directive in each instantiation of its function, and checks that it may stand there.
#pragma once

#include "Directive/Marker.h"
#include "Frontend/HostInputs.h"
#include "IR/Module.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

struct Occurrence {
  Marker Found;
  const clang::FunctionDecl *Function = nullptr;
  /// The construct around it in the same function, or the last declare directive in scope.
  Occurrence *Enclosing = nullptr;
  bool IsValid = true; ///< No error was found in it, or in the compute region that it opens.
  /// Set by buildModule, if the host carries the directive out.
  HostInputs *Inputs = nullptr;
  ir::Construct *Construct = nullptr;

  const Directive &directive() const { return *Found.Source; }
  /// The compute construct that this is or is in, if any.
  Occurrence *region();
  /// Marks this and its region, after an error.
  void invalidate();
};

struct OccurrenceSearch {
  std::deque<Occurrence> Occurrences; ///< Each after those that enclose it.
  bool HasInvalidDeclarations = false;
};

OccurrenceSearch findOccurrences(clang::ASTContext &Context, const DirectiveTable &Directives);

/// Statement without the attributes of loop pragmas, and without braces around one statement.
const clang::Stmt &unwrap(const clang::Stmt &Statement);

/// Like Stmt::children, but it looks into OpenMP regions and not into the bodies of lambdas.
llvm::SmallVector<const clang::Stmt *, 4> partsOf(const clang::Stmt &Statement);

} // namespace gangway
