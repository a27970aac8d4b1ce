// Our own `#pragma acc`, in place of Clang's.
#pragma once

#include "Directive/Marker.h"
#include "Directive/Parse.h"

namespace gangway {

/// What people write for the `acc` of `#pragma acc`. handleDirectives warns of each.
constexpr const char *MisspeltPragmas[] = {"ACC",  "Acc",  "ac",      "aac",
                                           "accc", "oacc", "openacc", "OpenACC"};

/// From now on PP parses each directive into Table, and leaves its marker for the parser.
void handleDirectives(clang::Preprocessor &PP, DirectiveTable &Table, ParseOptions Options);

/// For preprocessed output: PP turns each directive into `_Pragma("acc ...")`, with macros
/// expanded.
void expandDirectives(clang::Preprocessor &PP);

} // namespace gangway
