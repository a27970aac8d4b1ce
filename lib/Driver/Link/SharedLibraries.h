// Finds the routines that a link takes from shared libraries:
//
//   gangway-cc -acc -shared -fPIC physics.c -o libphysics.so
//   gangway-cc -acc main.c -L. -lphysics
//
// A GPU has no dynamic linker, so the program gets a copy of the library's device code.
#pragma once

#include "Toolchain/LinkRecord.h"

namespace gangway {

/// The records that define what Own imports and does not define, and what those import in turn.
/// They come from the shared libraries that the linker's Arguments name.
std::vector<LinkRecord> findLibraryRecords(llvm::ArrayRef<LinkRecord> Own,
                                           llvm::ArrayRef<const char *> Arguments);

} // namespace gangway
