// Lets C++ use C's `restrict`, as nvc++ does, without taking the word from code that uses it as a
// name. This file compiles:
//
//   void scale(float *restrict a);   // a qualifier, which becomes __restrict
//   grid.restrict(level);            // a name, which stays
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace gangway {

/// Call it before PP reads its main file. It does nothing in C. A program's own macro of that name
/// wins. With Warns, the first use as a qualifier gets a warning.
void allowRestrict(clang::Preprocessor &PP, bool Warns);

} // namespace gangway
