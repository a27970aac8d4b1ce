// How a compute region reaches the host's variables. An array is one object of the IR, as a C array
// of run-time length is, and its bounds are values that the host passes. Two such objects never
// overlap, which is Fortran's own rule; one that is a pointer or an associate name may be any
// other.
//
// A component such as `grid%u` is captured like a variable of its own, if the host can tell which
// array that is. Kernels then need no descriptor, and the component need not be attached.
#pragma once

#include "Fortran/Inputs/HostObjects.h"
#include "Fortran/Lower/Entity.h"

namespace gangway::fortran {

/// Gives one address to each thing that several regions may capture, for ir::Capture::OnHost.
class HostIdentities {
public:
  /// What is a path from Root, such as "%u", or names one of its bounds.
  const void *of(const void *Root, const std::string &What) {
    return &*Known.emplace(Root, What).first;
  }
  /// Of an array's lower bound, extent, pitch or stride.
  const void *ofBound(const void *Array, char Letter, size_t Dimension) {
    return of(Array, Letter + std::to_string(Dimension));
  }
  /// The same, but arrays that are declared with the same bounds share them. Var declares Array.
  const void *ofBound(const Symbol &Var, const void *Array, char Letter, size_t Dimension);

private:
  std::set<std::pair<const void *, std::string>> Known;
};

/// An array that may have any strides makes a region's kernels slow. So such a region is lowered
/// twice, and the host chooses.
enum class Strides {
  OfRows, ///< The first is one element, and each other one is a multiple of the one before.
  Any
};

class CaptureList {
public:
  struct Origin {
    const Symbol *Root = nullptr;
    std::string Name;         ///< What Root is called where the directive stands.
    std::string Path;         ///< The components that follow, if any: `%now%q`.
    bool MayCoincide = false; ///< Another path may lead to the same memory.
    bool IsDeviceptr = false;
    const ir::Variable *Var = nullptr;
  };

  CaptureList(const ir::Builder &Maker, Layouts &Types, HostIdentities &Names, HostObjects &Objects,
              Strides Assumed, ir::Region &Filled)
      : Host(Objects), B(Maker), Layout(Types), Identities(Names), Expected(Assumed),
        Region(Filled) {}

  /// Last is the symbol with which the designator ends, and Found is where that lies.
  Entity object(const Origin &From, const Symbol &Last, const HostObject &Found,
                const std::string &Text);
  /// An integer that is constant throughout the region.
  const ir::Expr *value(const Word &Value, const llvm::Twine &Name, const void *Identity = nullptr);
  /// Value as the host has it, if it is made of constants and such integers alone.
  std::optional<Word> onHost(const ir::Expr &Value);
  /// An array that all gangs share, and that lasts for the region.
  const ir::Expr *scratch(const ir::Type *Element, const Word &Bytes,
                          std::vector<ir::DataItem> &Items);
  /// Call it once the region has been lowered.
  void noteAliases(bool HasCalls);
  /// Drops the bounds and flags that the finished region does not use. Each costs time at a launch.
  void dropUnusedValues();

  HostObjects &Host;
  std::vector<Origin> Origins;
  /// In C: when the strides are as Strides::OfRows says.
  std::vector<std::string> StrideConditions;

private:
  ir::Capture &add(const Origin &From, const Symbol &Last, const ir::Type *Ty, const Word &Address,
                   const std::string &Text);
  Entity array(const Origin &From, const Symbol &Last, const HostObject &Found,
               const std::string &Text);
  const void *identityOf(const Origin &From);

  const ir::Builder &B;
  Layouts &Layout;
  HostIdentities &Identities;
  Strides Expected;
  ir::Region &Region;
  llvm::StringMap<const ir::Variable *> Values;
  std::map<std::pair<const Symbol *, std::string>, Entity> Objects;
};

} // namespace gangway::fortran
