// Makes Clang accept what programs written for nvc use without declaring it:
//
//   __device__ int winner;
//   ... atomicCAS(&winner, 0, __pgi_gangidx()) ...
//
// A name is supplied only to a file that uses it and has no declaration of its own.
#pragma once

#include "Driver/Compile/Prescan.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace gangway {

struct Options;

/// Adds to Invocation the macros, headers and mended files that its source needs.
void acceptNvcDialect(clang::CompilerInvocation &Invocation, const Survey &Found,
                      const Options &Given);

/// What becomes of words that are outside the standard.
enum class Extensions { Silent, Warned, Refused };

/// The part that depends on where each word stands. Call it for every parse of such an Invocation.
void acceptNvcWords(clang::Preprocessor &PP, Extensions Treatment = Extensions::Silent);

} // namespace gangway
