// The flags that Clang does not know: those of nvc and pgcc, and Gangway's own.
#pragma once

#include "Driver/Options/Options.h"

namespace gangway {

/// Applies the flag at the start of Words, and returns how many words it took: none if the flag is
/// not one of these.
llvm::Expected<unsigned> applyFlag(llvm::ArrayRef<const char *> Words, Options &Result);

/// The spellings that applyFlag knows, for suggestions.
std::vector<llvm::StringRef> flagNames(Tool Program);

} // namespace gangway
