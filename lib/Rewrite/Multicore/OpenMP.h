// The teams of -acc=multicore need OpenMP, but a program that was not built with -mp has not asked
// for it: its own `omp` pragmas stay ignored, and _OPENMP stays undefined.
#pragma once

namespace clang {
class CompilerInvocation;
class Preprocessor;
} // namespace clang

namespace gangway {

/// Returns false, having done nothing, if the program has OpenMP itself.
bool enableOpenMPForTeams(clang::CompilerInvocation &Invocation);
/// For the preprocessor of an invocation for which that returned true.
void ignoreProgramsOpenMP(clang::Preprocessor &PP);

} // namespace gangway
