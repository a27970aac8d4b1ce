// The names through which one file's device code meets that of other files in a device link.
#pragma once

#include <string>
#include <vector>

namespace gangway {

namespace ir {
class Module;
} // namespace ir

struct DeviceSymbols {
  /// A routine that this file calls and another file defines.
  struct Import {
    std::string DeviceSymbol;
    std::string Name;   ///< The routine's name in the source, for messages.
    std::string Caller; ///< The first call, for messages: "relax (a.c:12)".
  };

  /// The identifiers of kernels and slots, which must be unique in a device link.
  std::vector<std::string> Local;
  std::vector<Import> Imports;
  std::vector<std::string> Exports;
};

/// M must hold its kernels already.
DeviceSymbols listSymbols(const ir::Module &M);

} // namespace gangway
