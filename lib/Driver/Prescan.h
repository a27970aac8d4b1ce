// Most files of a large program have no directives. Translating one would parse it twice for
// nothing, and the preprocessor alone can tell.
#pragma once

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gangway {

/// Whether the file, with its headers, has a directive or a name from openacc.h. Prints nothing.
bool usesOpenACC(const clang::CompilerInvocation &Invocation);

} // namespace gangway
