// The part of the host file that tells the runtime about the file as a whole: its targets, its
// device image and its global variables.
#pragma once

#include "IR/Module.h"
#include "Plan/Model/Options.h"
#include "llvm/Support/raw_ostream.h"

namespace gangway {

/// Returns a constant C expression for the host address of a variable, which only the source
/// language can name. Any declarations that this needs go to Out, and Number can make them unique.
using GlobalSpeller =
    llvm::function_ref<std::string(const ir::Global &Var, unsigned Number, llvm::raw_ostream &Out)>;

/// Prints `gangway_this_module` with its globals, and the constructor and destructor that register
/// it. The image is defined elsewhere, by whatever compiles the device text.
void printModule(const ir::Module &M, const TranslationOptions &Options, bool HasImage,
                 bool FusesScratch, GlobalSpeller AddressOf, llvm::raw_ostream &Out);

/// The C name of a weak symbol, which the file that defines Routine defines if that is pure.
std::string purityMarkerOf(const ir::Function &Routine);

/// An expression for the host address of Var, which is not Resident, in the text that follows.
std::string globalAddress(const ir::Module &M, const ir::Global &Var);

} // namespace gangway
