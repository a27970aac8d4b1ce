// Prints the launchers of each directive, and says how the directive calls the right one.
#pragma once

#include "Host/Instances.h"
#include "Host/Selectors.h"

namespace gangway {

struct ModulePlan;

struct Callee {
  std::string Setup; ///< A declaration that must come first, or nothing.
  std::string Name;
};

class Dispatcher {
public:
  /// Plan is null if there is no device code. Portable is set if Clang may not be the compiler.
  Dispatcher(const ir::Module &Source, const ModulePlan *Planned, Selectors *Portable)
      : M(Source), Plan(Planned), Selecting(Portable) {}

  Callee addLaunchers(llvm::ArrayRef<Occurrence *> Instances);

  std::string Declarations; ///< For the top of the file.
  std::string Definitions;  ///< For its end.
  InstanceTable Table;

private:
  std::string printLauncher(const ir::Construct &Construct) const;
  std::string selectPortably(llvm::ArrayRef<Occurrence *> Instances, const std::string &Stem);

  const ir::Module &M;
  const ModulePlan *Plan;
  Selectors *Selecting;
};

} // namespace gangway
