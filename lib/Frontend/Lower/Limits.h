// Refuses device code that is beyond the limits, before anything recurses into it.
#pragma once

#include "Frontend/Lower/Errors.h"

namespace gangway::lowering {

/// False if Clang has found an error in Code, or after an error if it nests too deeply.
bool isFitToLower(const clang::Stmt &Code, const CallChain *Chain, ErrorReporter &Errors);

/// Each gang or thread needs a copy of Name, which has Bytes.
void checkPrivateSize(llvm::StringRef Name, uint64_t Bytes, clang::SourceLocation Loc,
                      const CallChain *Chain, ErrorReporter &Errors);

} // namespace gangway::lowering
