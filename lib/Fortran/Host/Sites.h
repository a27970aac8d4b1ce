// The places where host code calls the runtime: its directives, and the statements at which a
// `declare` directive takes effect. Each has constructs in the IR, and the words that they need.
#pragma once

#include "Fortran/Host/Surroundings.h"
#include "Fortran/Lower/Module.h"

namespace gangway::fortran {

/// An array or a scalar of `host_data`, whose name a pointer to the device's copy takes over.
struct DeviceName {
  std::string Name, TypeText;
  bool IsPointer; ///< The user's name itself must be that of a pointer, to be absent or passed as
                  ///< one.
  Word Address;
  std::vector<Word> Lowers, Extents;
};

struct HostSite {
  enum class Role {
    Directive,
    Procedure,   ///< The items of `declare` that last for one call.
    Once,        ///< Those that stay, from the first call on.
    Allocated,   ///< It follows an `allocate` statement.
    Deallocated, ///< It comes before a `deallocate` statement.
    Replacing,   ///< It comes before an assignment or a `move_alloc`, which may deallocate.
    Replaced,    ///< It follows that statement.
    Leaving,     ///< It comes before a procedure ends, and so deallocates its own arrays.
  };

  Role What;
  const Scope &Unit;
  const Stmt *Where; ///< Null for those that concern all of the unit.
  ir::Site &Own;
  HostObjects Host;

  /// In C. If there are some, the Site has a second instance, for when they do not all hold.
  std::vector<std::string> StrideConditions;
  /// Captures of the first instance that the region has its own copies of, by a clause.
  std::vector<const ir::Variable *> Privates;
  /// The variable of each of its captures; null for a component.
  llvm::DenseMap<const ir::Variable *, const Symbol *> Symbols;
  const Scope *Names = nullptr; ///< Those in sight of a region.
  std::vector<DeviceName> DeviceNames;
  /// Lines of C that hand the addresses of `host_data` to the Fortran text.
  std::string Results;

  const ir::Construct &construct() const { return Own.Instances.front(); }
};

std::deque<HostSite> buildSites(ModuleLowering &Unit);

} // namespace gangway::fortran
