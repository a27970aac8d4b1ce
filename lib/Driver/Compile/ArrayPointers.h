// Lets C++ initialise and assign pointers to variable-length arrays, as C, g++ and nvc++ do. To
// Clang's C++, each `[n]` makes a type of its own, so it refuses the first line below. It is given
// the second instead.
//
//   float (*rows)[n] = (float (*)[n])data;
//   float (*rows)[n] = reinterpret_cast<decltype(+(rows))>((float (*)[n])data);
#pragma once

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace gangway {

/// Parses the source in silence, and has Invocation read mended copies of the files that need it.
/// Only code that Clang refuses is changed, and every line keeps its number.
void convertArrayPointers(clang::CompilerInvocation &Invocation);

} // namespace gangway
