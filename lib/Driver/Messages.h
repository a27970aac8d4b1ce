// Messages that have no place in a source file: "gangway-cc: error: ...".
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace gangway {

constexpr const char *CrashMessage =
    "This is a bug in Gangway. Please report it with the source file and the text below.\n";

llvm::StringRef programName();

/// Whether that is one of the names of NVIDIA's or PGI's compilers.
bool isCalledNvc();

/// Libraries look at these to choose their code for nvc. The host compiler's own macros stay, since
/// the system's headers choose built-in functions by them.
constexpr const char *NvcMacros[] = {"-D__NVCOMPILER",
                                     "-D__NVCOMPILER_LLVM__",
                                     "-D__NVCOMPILER_MAJOR__=25",
                                     "-D__NVCOMPILER_MINOR__=9",
                                     "-D__NVCOMPILER_PATCHLEVEL__=0",
                                     "-D__PGI",
                                     "-D__PGIC__=25",
                                     "-D__PGIC_MINOR__=9",
                                     "-D__PGIC_PATCHLEVEL__=0"};

void reportError(const llvm::Twine &Message);
void reportWarning(const llvm::Twine &Message);
void reportNote(const llvm::Twine &Message);

/// Reports Problem, if it is one, and returns whether it was.
[[nodiscard]] bool failed(llvm::Error Problem);

} // namespace gangway
