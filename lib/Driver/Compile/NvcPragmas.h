// The pragmas with which code for nvc turns a warning off and on again:
//
//   #pragma diag_suppress deprecated_entity
//   #pragma diag_default deprecated_entity
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace gangway {

/// Has PP obey them for the warnings that Clang has too, and pass over the others in silence.
void handleNvcPragmas(clang::Preprocessor &PP);

} // namespace gangway
