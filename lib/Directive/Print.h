#pragma once

#include "Directive/Marker.h"
#include "llvm/Support/raw_ostream.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace gangway {

/// `--dump=directives`: one line for each, in today's spelling and as it applies to NVIDIA devices.
void print(const DirectiveTable &Table, const clang::SourceManager &Sources,
           llvm::raw_ostream &Out);

} // namespace gangway
