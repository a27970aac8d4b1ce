// Adds to a module of device code the checks and the source lines that the emulated device needs.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace gangway {

/// M has line tables. Lines of files under PreludeFolder are not the user's, and are never cited.
void insertEmulatorChecks(llvm::Module &M, llvm::StringRef PreludeFolder);

} // namespace gangway
