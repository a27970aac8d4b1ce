// The lists after -acc=, -gpu= and the like: `-gpu=cc90,maxregcount:64`.
#pragma once

#include "Driver/Options/Options.h"

namespace gangway {

/// Each takes the text after the flag's `=`. A list that names targets replaces earlier ones.
llvm::Error applyAccList(llvm::StringRef List, Options &Result);
llvm::Error applyTargetList(llvm::StringRef List, Options &Result);
llvm::Error applyGpuList(llvm::StringRef List, Options &Result);
llvm::Error applyPgiTargetList(llvm::StringRef List, Options &Result);
llvm::Error applySafePointerList(llvm::StringRef List, Options &Result);
llvm::Error applyInfoList(llvm::StringRef List, Options &Result);
llvm::Error applyCudaLibraryList(llvm::StringRef List, Options &Result);

/// "; did you mean 'X'?" for the candidate that Word looks like a misspelling of, or nothing.
std::string suggest(llvm::StringRef Word, llvm::ArrayRef<llvm::StringRef> Candidates);

} // namespace gangway
