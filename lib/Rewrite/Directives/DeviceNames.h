// Makes the items of a host_data construct mean their device addresses within its statement.
#pragma once

#include "Frontend/Occurrences.h"
#include "Rewrite/Text/Edits.h"

namespace gangway {

struct DeviceNames {
  std::string Table;       ///< The array that the launcher fills.
  std::string Declaration; ///< Of Table, with the host addresses, for a false `if` clause.
  std::vector<std::string> Shadows;
};

DeviceNames useDeviceNames(llvm::ArrayRef<Occurrence *> Instances, const DirectiveTable &Directives,
                           Edits &Changes);

} // namespace gangway
