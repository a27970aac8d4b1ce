// The programs in tools/. Each takes the arguments of main, and returns its exit status.
#pragma once

#include "Driver/Build.h"

namespace gangway {

int runCompiler(Tool Program, int Count, const char **Words);
int runFortranCompiler(int Count, const char **Words);
int runTranslator(int Count, const char **Words);
int runInfo(int Count, const char **Words);

// What gangway-fc shares with gangway-cc.

/// Sets up LLVM, once for the process.
void prepareCompiler();
/// Runs all the jobs that the session's options ask for. Returns false after printing errors.
bool runJobs(Build &Session);

} // namespace gangway
