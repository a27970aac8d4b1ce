// What CMake learns about Gangway. It identifies a compiler once, by the strings in a small program
// that it compiles, and chooses flags by the answer.
//
// Gangway is Clang to it, which gets CMake's best support. But FindOpenACC, as of CMake 3.25, has
// no flag for Clang, so the program also names a "compiler wrapper", whose module CMake then loads:
// lib/cmake/Gangway/Compiler-LANG.cmake. Called by one of nvc's names, Gangway defines nvc's macros
// in every file, and so is nvc to CMake.
#pragma once

#include "Driver/Options/Options.h"

namespace gangway {

/// The flags that put those strings in. None, unless Given compiles that program.
std::vector<std::string> cmakeIdentityFlags(const Options &Given);

} // namespace gangway
