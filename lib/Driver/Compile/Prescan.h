// What the preprocessor alone can tell about a file, before it is parsed.
#pragma once

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gangway {

/// Whether the file, with its headers, has a directive or a name from openacc.h. Most files of a
/// large program have neither, and translating one would parse it twice for nothing.
bool usesOpenACC(const clang::CompilerInvocation &Invocation);

/// Includes openacc.h for C that calls its routines without it, as nvc's users do. An implicit
/// declaration would cut the pointer from acc_get_cuda_stream down to an int.
void declareMissingRoutines(clang::CompilerInvocation &Invocation);

} // namespace gangway
