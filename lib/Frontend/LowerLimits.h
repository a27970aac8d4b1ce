// Refuses device code that is beyond the limits, before anything recurses into it.
#pragma once

#include "Frontend/LowerErrors.h"

namespace gangway::lowering {

/// Returns false after an error if Code nests too deeply.
bool checkDepth(const clang::Stmt &Code, const CallChain *Chain, ErrorReporter &Errors);

/// Each gang or thread needs a copy of Name, which has Bytes.
void checkPrivateSize(llvm::StringRef Name, uint64_t Bytes, clang::SourceLocation Loc,
                      const CallChain *Chain, ErrorReporter &Errors);

} // namespace gangway::lowering
