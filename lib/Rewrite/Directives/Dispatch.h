// Prints the launchers of each directive, and says how the directive calls the right one.
#pragma once

#include "Rewrite/Directives/RegionEntry.h"
#include "Rewrite/Templates/Instances.h"
#include "Rewrite/Templates/Selectors.h"

namespace gangway {

struct Callee {
  std::string Setup; ///< A declaration that must come first, or nothing.
  std::string Name;
};

class Dispatcher {
public:
  /// Portable is set if Clang may not be the compiler.
  Dispatcher(RegionEntries &Printer, Selectors *Portable) : Regions(Printer), Selecting(Portable) {}

  Callee addLaunchers(llvm::ArrayRef<Occurrence *> Instances);
  /// The Name of the result is an expression for the position of the current one among Instances.
  /// Stem is an identifier that is unique in the file.
  Callee numberInstances(llvm::ArrayRef<Occurrence *> Instances, const std::string &Stem);

  std::string Declarations; ///< For the top of the file.
  std::string Definitions;  ///< For its end.
  InstanceTable Table;

private:
  std::string printLauncher(const Occurrence &Where) const;
  std::string selectPortably(llvm::ArrayRef<Occurrence *> Instances, const std::string &Stem);

  RegionEntries &Regions;
  Selectors *Selecting;
};

} // namespace gangway
