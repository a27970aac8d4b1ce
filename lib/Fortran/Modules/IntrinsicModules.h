// Recognizes what a module passes on from an intrinsic module, as in
//
//   use iso_fortran_env, only: wp => real64
//
// Such an entity is taken from Flang's own module. Otherwise it would clash with the one that a
// program gets by using the intrinsic module itself.
#pragma once

#include "Fortran/Modules/ModuleFile.h"

namespace gangway::fortran {

struct IntrinsicEntity {
  llvm::StringRef Module, Name;
};

/// The intrinsic module that the symbol comes from, or an empty name.
llvm::StringRef intrinsicModuleOf(const ModuleSymbol &Symbol);

/// Gives nothing if the symbol is from no intrinsic module, or if its name there is not known.
std::optional<IntrinsicEntity> findIntrinsicEntity(const ModuleSymbol &Symbol);

} // namespace gangway::fortran
