// Sorts the command line of gangway-fc. In `-acc -r8 -O3 -lblas a.f90`, `-acc` is Gangway's, `-r8`
// becomes two flags of gfortran, `-O3` goes to both, and `-lblas` only to the link.
#pragma once

#include "Driver/Options/Options.h"
#include "Fortran/Flang/Parse.h"

namespace gangway {

struct FortranSource {
  std::string Path;
  size_t Place; ///< Among ForDriver.
  bool IsFixedForm, IsPreprocessed;
};

struct FortranFlags {
  enum class Goal { Program, Object, Assembly, Syntax, Preprocessing };

  std::vector<FortranSource> Sources;
  bool HasOtherInputs = false;
  Goal Wanted = Goal::Program;
  std::optional<std::string> Output;

  std::vector<std::string> ForDriver;   ///< What gangway-cc would be given, with Sources among it.
  std::vector<std::string> ForGfortran; ///< They name no input, output or goal.
  std::vector<std::string> ForPreprocessor; ///< For gfortran too, when it preprocesses.
  std::vector<std::string> ForDependencies; ///< -MD and its kin.
  std::vector<std::string> ForLaunchers;    ///< For Clang, so that their code suits gfortran's.

  std::vector<std::string> IncludeFolders;
  std::optional<std::string> ModuleFolder;
  fortran::Dialect Language;
  std::string OddKinds; ///< A flag that changes kinds in a way that Flang cannot follow.
  bool OffloadsConcurrentLoops = false, CopiesDeeply = false;
  bool AsksForChecks = false; ///< By -Wall, -std= and their kin.
  bool IgnoresWarnings = false, WarningsAreErrors = false, LinksStaticLibrary = false;
};

/// Words has its response files expanded. Returns nothing after printing errors.
std::optional<FortranFlags> sortFortranFlags(Tool Program, llvm::ArrayRef<const char *> Words);

} // namespace gangway
