// Gives Clang's diagnostics a message of our own.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/Twine.h"

namespace gangway {

class Reporter {
public:
  explicit Reporter(clang::DiagnosticsEngine &Target) : Engine(Target) {}

  /// Returns false, for a check to return.
  bool error(clang::SourceLocation Loc, const llvm::Twine &Message) const {
    report(clang::DiagnosticsEngine::Error, Loc, Message);
    return false;
  }
  void warning(clang::SourceLocation Loc, const llvm::Twine &Message,
               const clang::FixItHint &Fix = {}) const {
    // Only a warning that is in a group obeys -w.
    clang::DiagnosticIDs &Known = *Engine.getDiagnosticIDs();
    const clang::DiagnosticIDs::CustomDiagDesc Kind(
        clang::diag::Severity::Warning, "%0", clang::DiagnosticIDs::CLASS_WARNING,
        /*ShowInSystemHeader=*/true, /*ShowInSystemMacro=*/true,
        Known.getGroupForWarningOption("openacc"));
    Engine.Report(Loc, Known.getCustomDiagID(Kind)) << Message.str() << Fix;
  }
  /// For code that nvc accepts and the standard does not. Returns whether it is accepted here, with
  /// the Meaning that the warning gives.
  bool extension(bool IsStrict, clang::SourceLocation Loc, const llvm::Twine &Breach,
                 const llvm::Twine &Meaning) const {
    if (IsStrict)
      return error(Loc, Breach);
    warning(Loc, Breach + "; " + Meaning);
    return true;
  }
  void note(clang::SourceLocation Loc, const llvm::Twine &Message) const {
    report(clang::DiagnosticsEngine::Note, Loc, Message);
  }
  unsigned errorCount() const { return Engine.getNumErrors(); }

private:
  void report(clang::DiagnosticsEngine::Level Level, clang::SourceLocation Loc,
              const llvm::Twine &Message) const {
    Engine.Report(Loc, Engine.getCustomDiagID(Level, "%0")) << Message.str();
  }

  clang::DiagnosticsEngine &Engine;
};

} // namespace gangway
