// Reports what device code cannot do, at the user's own line even if a library does it.
#pragma once

#include "Directive/Report.h"
#include "IR/Module.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringSet.h"

namespace gangway::lowering {

/// How device code first reached a function. Regions and exported routines have no chain.
struct CallChain {
  const clang::FunctionDecl *Callee = nullptr;
  clang::SourceLocation Call;
  const CallChain *Caller = nullptr;
};

class ErrorReporter {
public:
  ErrorReporter(clang::ASTContext &Context, ir::Module &M)
      : Context(Context), M(M), Report(Context.getDiagnostics()) {}

  Location locate(clang::SourceLocation Loc);
  /// Whether Loc is in the header of an installed library.
  bool isInLibrary(clang::SourceLocation Loc) const;

  /// Loc is in the function that Chain reached. Each place in the user's code gets one error.
  void error(clang::SourceLocation Loc, const CallChain *Chain, const llvm::Twine &Message);
  /// Counts those that were not printed too.
  unsigned count() const { return Count; }
  /// Only the first call in a file warns.

  bool OnlyCounts = false; ///< While this is set, errors are not shown.

private:
  clang::SourceLocation userLocation(clang::SourceLocation Loc, const CallChain *Chain) const;

  clang::ASTContext &Context;
  ir::Module &M;
  Reporter Report;
  llvm::StringMap<llvm::StringRef> FileNames;
  llvm::DenseSet<clang::SourceLocation> Reported;
  unsigned Count = 0;
};

/// The name in quotes, with its scope: `'std::vector<int>::at'`.
std::string quoted(const clang::NamedDecl &Named);

} // namespace gangway::lowering
