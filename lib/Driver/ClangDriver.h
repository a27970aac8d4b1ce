// Has Clang's driver turn the command line into jobs, which we then run ourselves.
#pragma once

#include "Driver/Build.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace gangway {

class ClangDriver {
public:
  /// Plans Given followed by Extra. Returns null after printing errors.
  static std::unique_ptr<ClangDriver> create(Build &Session, llvm::ArrayRef<std::string> Given,
                                             llvm::ArrayRef<std::string> Extra);

  clang::driver::Compilation &compilation() { return *Jobs; }

  /// Whether Job preprocesses, checks or compiles a C or C++ file.
  static bool readsSource(const clang::driver::Command &Job);

  /// For such a job. Returns null after printing errors.
  std::unique_ptr<clang::CompilerInvocation> invocationOf(const clang::driver::Command &Job);

  explicit ClangDriver(const std::string &Clang);

private:
  clang::DiagnosticOptions DiagnosticChoices;
  clang::DiagnosticsEngine Diagnostics;
  clang::driver::Driver Planner;
  std::vector<std::string> Arguments;
  std::unique_ptr<clang::driver::Compilation> Jobs;
  bool ReadsDirectives = false;
};

} // namespace gangway
