// Compiles one source file with its directives: translation, then the device text and the host
// text side by side. The compiled device code goes into the host's object.
#pragma once

#include "Driver/Build.h"

namespace gangway {

/// Produces what Invocation asks for, with directives on or off. Returns false after printing
/// errors, and the caller then removes the output.
bool compileSource(Build &Session, clang::CompilerInvocation &Invocation);

/// Translates a file of any language. It is repeated without the candidates that spill registers,
/// and its warnings have been given by then.
using TranslationStep =
    llvm::function_ref<std::optional<Translation>(const TranslationRequest &, bool IsRepeated)>;

/// Builds the C text and the device text that Translate gives, in the place of Invocation's source.
bool compileTranslated(Build &Session, const clang::CompilerInvocation &Invocation,
                       TranslationStep Translate);

/// Serves -E, and a file with no directives. Returns false after printing errors.
bool runUntranslated(const clang::CompilerInvocation &Invocation);

/// "relax.host.c" for the invocation that compiles relax.c.
std::string hostFileName(const clang::CompilerInvocation &Invocation);

} // namespace gangway
