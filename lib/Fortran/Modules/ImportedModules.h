// Turns gfortran's .mod files into Fortran declarations, which go in front of the user's source for
// Flang to read. For a file that says `use grid, only: nx`, the text is:
//
//   module gangway_imported
//   integer(4) :: gw0_nx
//   end module
//   module grid
//   use gangway_imported, only: nx => gw0_nx
//   end module
//
// An entity is declared once, however many modules pass it on. The small modules also hold the
// generic interfaces, since each module may add its own specific procedures to one.
//
// Private components and bindings become public. Final procedures are left out, and so is the
// hidden length that gfortran adds, at the end of a type, for each `character(:)` component.
// Coarrays, Cray pointees, unions and parameterized types are not declared, so using one is an
// error.
#pragma once

#include "Fortran/SourceForm.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace gangway::fortran {

struct ImportedEntity {
  /// The module that defines the entity, and its name there, in lower case.
  std::string Module, Name;
  /// `__grid_MOD_nx`, a bind(C) name or an external procedure's `name_`. It is empty if the entity
  /// has no symbol of its own, as in a common block or an equivalence.
  std::string LinkName;
  bool IsModuleProcedure = false;
  bool IsEquivalenced = false;
};

struct ImportedModules {
  std::string Text;
  /// By the name that the module gangway_imported declares.
  llvm::StringMap<ImportedEntity> Entities;
  /// The modules for which no file was found.
  std::vector<std::string> Missing;
};

/// Reads the modules in `Names`, none of them intrinsic, each from the first of `Folders` that has
/// it. Declares their operators, those public names that are among `Words`, and all that these
/// need. Fails if a file is damaged or has an unknown format. A module among `Parents` is one that
/// a submodule extends, directly or through the submodule given there, and its private names count.
llvm::Expected<ImportedModules> importModules(llvm::ArrayRef<std::string> Names,
                                              llvm::ArrayRef<std::string> Folders,
                                              const llvm::StringSet<> &Words, SourceForm Form,
                                              const llvm::StringMap<std::string> &Parents);

} // namespace gangway::fortran
