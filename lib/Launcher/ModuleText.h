#pragma once

#include "IR/Module.h"
#include "Plan/Model/Options.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// Prints `gangway_this_module` with its globals, and the constructor and destructor that register
/// it. The image is defined elsewhere, by whatever compiles the device text.
void printModule(const ir::Module &M, const TranslationOptions &Options, bool HasImage,
                 llvm::raw_ostream &Out);

/// An expression for the host address of Var, which is not Resident, in the text that follows.
std::string globalAddress(const ir::Module &M, const ir::Global &Var);

} // namespace gangway
