// Lets the stages that do not know Clang report through it, with carets and macro notes.
#pragma once

#include "Directive/Report.h"
#include "IR/Diagnostics.h"

namespace gangway {

class ClangDiagnostics : public Diagnostics {
public:
  explicit ClangDiagnostics(clang::DiagnosticsEngine &Engine) : Report(Engine) {}

  void error(const Location &Where, const llvm::Twine &Message) override {
    Report.error(decode(Where), Message);
  }
  void warning(const Location &Where, const llvm::Twine &Message) override {
    Report.warning(decode(Where), Message);
  }
  void note(const Location &Where, const llvm::Twine &Message) override {
    Report.note(decode(Where), Message);
  }
  unsigned errorCount() const override { return Report.errorCount(); }

  static clang::SourceLocation decode(const Location &Where) {
    return clang::SourceLocation::getFromRawEncoding(
        static_cast<clang::SourceLocation::UIntTy>(Where.Handle));
  }

private:
  Reporter Report;
};

} // namespace gangway
