// Runs static destructors ahead of their turn, while the CUDA driver is still there for them.
//
// The C++ ABI can only run them by the executable or shared library that they belong to. An
// executable's may always go first. A library's may not, since the executable's could still need
// its objects.
#pragma once

#include "gangway/abi.h"

#include <mutex>
#include <vector>

namespace gangway::runtime {

class Finalizers {
public:
  void add(const gangway_module *Module, void *DsoHandle);
  void remove(const gangway_module *Module);
  /// If the executable has a module, runs its destructors and then those of the libraries that have
  /// one. Always runs those of whatever the runtime itself is linked into.
  void run();

private:
  struct Owner {
    const gangway_module *Module;
    void *DsoHandle;
  };

  std::mutex Lock;
  std::vector<Owner> Owners; ///< In the order of construction: a library before its users.
};

} // namespace gangway::runtime
